import os
import tempfile

import pytest
from hypothesis import settings

import hjtools

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CACHE_HOME=folder, HF_HUB_OFFLINE="1")
        yield


@pytest.fixture(scope="session")
def analyse():
    analyser = hjtools.SuwAnalyser()
    return lambda text: list(analyser(text))


@pytest.fixture(scope="session")
def chunk(analyse):
    chunker = hjtools.LuwChunker()
    return lambda text: list(chunker(analyse(text)))


@pytest.fixture(scope="session")
def depparse(analyse):
    parser = hjtools.Parser()
    return lambda text: list(parser(analyse(text)))
