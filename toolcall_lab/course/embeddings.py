"""Vectors from any /v1/embeddings server. OpenAIEmbeddings would add headers from the environment."""

import httpx2
from langchain_core.embeddings import Embeddings

from toolcall_lab.models.endpoint import Endpoint


class EmbeddingsError(Exception):
    """It never quotes the server's reply, which may echo the key."""


class ServerEmbeddings(Embeddings):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        # The travel index tells one embedder from another by these two names.
        self.model, self.openai_api_base = endpoint.model, endpoint.base_url

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        server = self._endpoint
        try:
            response = httpx2.post(
                f"{server.base_url}/embeddings",
                json={"model": server.model, "input": texts},
                headers={"authorization": f"Bearer {server.api_key}"} if server.api_key else {},
                timeout=httpx2.Timeout(server.timeout_seconds, connect=10),
                # A system proxy can reach a provider, but not a plain-HTTP server on this computer.
                trust_env=server.base_url.startswith("https:"),
            )
            items = response.raise_for_status().json()["data"]
            by_index = {item["index"]: list(map(float, item["embedding"])) for item in items}
            return [by_index[index] for index in range(len(texts))]
        except httpx2.HTTPStatusError as error:
            raise EmbeddingsError(f"HTTP {error.response.status_code}") from None
        except (httpx2.HTTPError, ValueError, LookupError, TypeError) as error:
            raise EmbeddingsError(type(error).__name__) from None

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]
