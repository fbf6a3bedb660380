import pytest

from keeperlog.api import Keeperlog
from tests.projections.reading import CELLAR, play


@pytest.fixture
def log(tmp_path):
    with Keeperlog(tmp_path / "log.db") as opened:
        yield opened


@pytest.fixture
def cellar(log):
    play(log, CELLAR)
    return log
