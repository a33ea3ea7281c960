"""Vectors from any /v1/embeddings server. OpenAIEmbeddings would add headers from the environment."""

import json
from dataclasses import replace

from langchain_core.embeddings import Embeddings

from toolcall_lab.formats.errors import MISSHAPEN, ModelError
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.http import fetch_json

MAX_MEGABYTES = 64


class EmbeddingsError(Exception):
    """It never quotes the server's reply, which may echo the key."""


class ServerEmbeddings(Embeddings):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        # The travel index tells one embedder from another by these two names.
        self.model, self.openai_api_base = endpoint.model, endpoint.base_url

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        server = replace(self._endpoint, format="chat")
        body = json.dumps({"model": server.model, "input": texts}).encode()
        try:
            reply = fetch_json(
                server, "embeddings", body, seconds=server.timeout_seconds, megabytes=MAX_MEGABYTES
            )
            # Gemini leaves an index of 0 out.
            by_index = {item.get("index", 0): list(map(float, item["embedding"])) for item in reply["data"]}
            return [by_index[index] for index in range(len(texts))]
        except ModelError as error:
            raise EmbeddingsError(error.detail[:8] if error.detail[:4] == "HTTP" else error.cause) from None
        except MISSHAPEN:
            raise EmbeddingsError("not_a_reply") from None

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]
