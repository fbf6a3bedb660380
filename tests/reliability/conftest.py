import pytest

from keeperlog.api import Keeperlog
from tests.store.conftest import location, postgres_url  # noqa: F401 (fixtures)


class Log(Keeperlog):
    def given(self, *lines):
        for line in lines:
            reply = self.play(line)
            assert reply.ok, reply.text
        return self


@pytest.fixture
def log(tmp_path):
    with Log(tmp_path / "log.db") as log:
        yield log
