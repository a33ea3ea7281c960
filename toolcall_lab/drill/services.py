"""What a provider offers beside replies, so that an agent which needs it gets as far as its tools."""

import base64
import json
import math
import os
import random
import re
import struct
from collections.abc import Callable
from typing import Any

import httpx2

from toolcall_lab.formats.errors import MISSHAPEN
from toolcall_lab.formats.protocol import Json
from toolcall_lab.sources.scripted import CHARACTERS_PER_TOKEN, rejection

MAX_NUMBERS = 2048 * 3072  # In one answer: OpenAI's largest batch, of its longest vectors.
CONTEXT_TOKENS = 128_000
CREATED = "2025-01-01T00:00:00Z"
# A stored index takes only vectors of its model's length.
DIMENSIONS = {"3-large": 3072, "gemini-embedding": 3072, "mxbai": 1024, "bge-": 1024, "minilm": 384}
MODELS = {
    "openai": ("gpt-4o-mini", "gpt-4o", "gpt-4.1-mini", "gpt-4.1", "gpt-5-mini", "gpt-5"),
    "anthropic": ("claude-haiku-4-5", "claude-sonnet-4-5", "claude-opus-4-5"),
    "gemini": ("gemini-2.5-flash", "gemini-2.5-pro"),
    "ollama": ("llama3.1", "llama3.2", "qwen2.5", "qwen3", "gpt-oss", "mistral", "nomic-embed-text"),
}


def side_answer(request: httpx2.Request) -> httpx2.Response | None:
    """None if it asks for a reply, or for something that is not here."""
    asked = f"{request.method} {request.url.path}"
    for pattern, answer in SERVICES.items():
        if re.fullmatch(pattern, asked):
            try:
                return httpx2.Response(200, json=answer(request, json.loads(request.content or "{}")))
            except MISSHAPEN as error:
                return rejection(400, f"This request cannot be answered: {error!r}")
    return None


def _tokens(request: httpx2.Request) -> int:
    return 1 + len(request.content) // CHARACTERS_PER_TOKEN


def _vectors(inputs: Any, model: object, wanted: int | None, usual: int) -> list[list[float]]:
    """The same for the same text. Any two are alike enough that a search with a threshold finds something."""
    is_one = isinstance(inputs, str) or isinstance(inputs[0], int)  # A text may come as its tokens.
    texts = [inputs] if is_one else inputs
    size = wanted or next((size for name, size in DIMENSIONS.items() if name in str(model)), usual)
    if not 0 < size * len(texts) <= MAX_NUMBERS:
        raise ValueError(f"One answer holds from 1 to {MAX_NUMBERS} numbers.")
    vectors = []
    for text in texts:
        draw = random.Random(json.dumps(text)).random
        numbers = [1 + draw() for _ in range(size)]
        length = math.hypot(*numbers)
        vectors.append([number / length for number in numbers])
    return vectors


def _openai_embeddings(request: httpx2.Request, body: Json) -> Json:
    def written(vector: list[float]) -> object:
        if body.get("encoding_format") != "base64":
            return vector
        return base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()

    vectors = _vectors(body["input"], body.get("model"), body.get("dimensions"), 1536)
    data = [{"object": "embedding", "index": at, "embedding": written(v)} for at, v in enumerate(vectors)]
    usage = dict.fromkeys(["prompt_tokens", "total_tokens"], _tokens(request))
    return {"object": "list", "data": data, "model": body.get("model", "script"), "usage": usage}


def _gemini_embeddings(request: httpx2.Request, body: Json) -> Json:
    asked = body.get("requests", [body])
    size = asked[0].get("outputDimensionality") or asked[0].get("output_dimensionality")
    found = [
        {"values": v} for v in _vectors([each["content"] for each in asked], request.url.path, size, 768)
    ]
    return {"embeddings": found} if "requests" in body else {"embedding": found[0]}


def _ollama_embeddings(request: httpx2.Request, body: Json) -> Json:
    vectors = _vectors(body.get("input") or body["prompt"], body["model"], body.get("dimensions"), 768)
    return {"model": body["model"], "embeddings": vectors} if "input" in body else {"embedding": vectors[0]}


def _moderation(request: httpx2.Request, body: Json) -> Json:
    texts = sum(isinstance(each, str) for each in body["input"]) if isinstance(body["input"], list) else 1
    results = [{"flagged": False, "categories": {}, "category_scores": {}}] * max(texts, 1)
    return {"id": "modr-script", "model": "script", "results": results}


def _provider(request: httpx2.Request) -> str:
    if "anthropic-version" in request.headers:
        return "anthropic"
    is_googles = "x-goog-api-key" in request.headers or "key" in request.url.params
    return "gemini" if is_googles else "openai"


def _names(provider: str) -> list[str]:
    """An agent may look for its own model in the list, and often takes that from a variable."""
    named = [value for name, value in os.environ.items() if name.endswith(("MODEL", "MODEL_NAME")) and value]
    return list(dict.fromkeys([*named, *MODELS[provider]]))


def _model(provider: str, name: str) -> Json:
    if provider == "anthropic":
        return {"type": "model", "id": name, "display_name": name, "created_at": CREATED}
    if provider == "openai":
        return {"object": "model", "id": name, "created": 1, "owned_by": "script"}
    limits = {"inputTokenLimit": CONTEXT_TOKENS, "outputTokenLimit": 8192}
    methods = ["generateContent", "countTokens", "embedContent"]
    return {"name": f"models/{name}", "displayName": name, "supportedGenerationMethods": methods, **limits}


def _models(request: httpx2.Request, body: Json) -> Json:
    provider = _provider(request)
    models = [_model(provider, name) for name in _names(provider)]
    if provider == "gemini":
        return {"models": models}
    ends = {"first_id": models[0]["id"], "last_id": models[-1]["id"], "has_more": False}
    return {"object": "list", "data": models, **ends}


OLLAMA_DETAILS = {"format": "gguf", "family": "llama", "parameter_size": "8B", "quantization_level": "Q4_0"}
OLLAMA_MODEL = {
    "details": OLLAMA_DETAILS,
    "template": "{{ .Tools }}{{ .Prompt }}",
    "capabilities": ["completion", "tools"],
    "model_info": {"general.architecture": "llama", "llama.context_length": CONTEXT_TOKENS},
    "modified_at": CREATED,
}


def _ollama_models(request: httpx2.Request, body: Json) -> Json:
    tags = [name if ":" in name else f"{name}:latest" for name in _names("ollama")]
    facts = {"modified_at": CREATED, "size": 1, "digest": "0" * 64, "details": OLLAMA_DETAILS}
    return {"models": [{"name": tag, "model": tag, **facts} for tag in tags]}


# The first that fits answers.
SERVICES: dict[str, Callable[[httpx2.Request, Json], object]] = {
    "POST .*/api/embed(dings)?": _ollama_embeddings,
    "POST .*/embeddings": _openai_embeddings,
    "POST .*:(embedContent|batchEmbedContents)": _gemini_embeddings,
    "POST .*/moderations": _moderation,
    "POST .*/(messages/count_tokens|responses/input_tokens)": lambda r, _: {"input_tokens": _tokens(r)},
    "POST .*:countTokens": lambda request, _: {"totalTokens": _tokens(request)},
    "GET .*/models/?": _models,
    "GET .*/models/.+": lambda r, _: _model(_provider(r), r.url.path.partition("/models/")[2]),
    "GET .*/api/(tags|ps)": _ollama_models,
    "POST .*/api/show": lambda *_: OLLAMA_MODEL,
    "POST .*/api/generate": lambda *_: {"model": "script", "response": "Scripted text.", "done": True},
    "POST .*/api/pull": lambda *_: {"status": "success"},
    "GET .*/api/version": lambda *_: {"version": "0.12.0"},
    "(GET|HEAD) /": lambda *_: "Ollama is running",
}
