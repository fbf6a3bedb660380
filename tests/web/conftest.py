from contextlib import ExitStack

import pytest

from tests.web.serving import FIGHT, serving


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda script, db=tmp_path / "log.db", **options: stack.enter_context(serving(db, script, **options))


@pytest.fixture
def table(serve):
    return serve(FIGHT)


@pytest.fixture(scope="module")
def still(tmp_path_factory):
    """For tests that write nothing."""
    with serving(tmp_path_factory.mktemp("still") / "log.db", FIGHT) as served:
        yield served
