"""A server's list of models has a limit on its size and on its time."""

import json
from itertools import chain, repeat

import pytest

from tests.support.model_server import MODEL, ModelServer, Reply
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.live import list_models
from toolcall_lab.toolsets.embeddings import ServerEmbeddings

MANY = json.dumps({"data": [{"id": str(number)} for number in range(10_001)]}).encode()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(repeat(b" " * 2**20, 600)), "too_large"),
        (Reply(chain.from_iterable(repeat([b" ", 0.05], 2_000))), "timeout"),
        (Reply(repeat(b" " * 2**20, 600), 500), "server_error"),
        (Reply([MANY]), "too_large"),
    ],
)
def test_an_endless_list_is_given_up(reply, cause, monkeypatch):
    monkeypatch.setattr("toolcall_lab.sources.live.LISTING_SECONDS", 1 if cause == "timeout" else 30)
    with ModelServer() as server, pytest.raises(ModelError) as failure:
        server.listing = reply
        list_models(Endpoint(server.url, MODEL))
    assert failure.value.cause == cause


def test_an_embedding_with_no_index_is_the_first(serve):
    reply = {"data": [{"index": 1, "embedding": [2]}, {"embedding": [1]}]}
    server = serve(lambda body: Reply([json.dumps(reply).encode()]))
    server.path = "/v1/embeddings"
    assert ServerEmbeddings(Endpoint(server.url, MODEL)).embed_documents(["a", "b"]) == [[1], [2]]
