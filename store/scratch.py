"""A folder for what is thrown away."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    from tempfile import TemporaryDirectory  # slow to import

    with TemporaryDirectory(prefix=".keeperlog-", dir=within) as folder:
        yield Path(folder)
