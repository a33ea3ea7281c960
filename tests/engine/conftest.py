from contextlib import ExitStack

import pytest

from tests.support.model_server import ModelServer


@pytest.fixture(params=["manual", "prebuilt"])
def loop(request):
    return request.param


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(ModelServer(*args, **options))
