import pytest

from tests.games import playing


@pytest.fixture(scope="session")
def c_player(tmp_path_factory):
    return [playing.compiled("player.c", tmp_path_factory.mktemp("c"))]


@pytest.fixture(scope="session")
def node_player(tmp_path_factory):
    return playing.node_player(tmp_path_factory.mktemp("node"))
