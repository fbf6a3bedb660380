import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("app", "cli", "domain", "notation", "projections", "store", "web")


def source_files():
    """Each file's path in the wheel."""
    inside = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if "__pycache__" not in path.parts)
    nested = {f"keeperlog/{path.relative_to(ROOT).as_posix()}" for path in inside if path.is_file()}
    return nested | {f"keeperlog/{path.name}" for path in (ROOT / "keeperlog").iterdir() if path.is_file()}


@pytest.fixture
def wheel(tmp_path):
    copy = tmp_path / "source"
    for folder in (*FOLDERS, "keeperlog"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, copy]
    subprocess.run(build, check=True, capture_output=True)
    return next(tmp_path.glob("*.whl"))


def test_the_wheel_is_whole_and_runs_the_demo_by_itself(wheel, tmp_path):
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if name.startswith("keeperlog/")} == source_files()
        archive.extractall(tmp_path / "installed")

    # Without `site`, the editable install cannot stand in for a missing file.
    path = os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib")])
    demo = subprocess.run(
        [sys.executable, "-S", "-m", "keeperlog", "--lang", "en", "demo"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (demo.returncode, demo.stderr) == (0, "")
    assert "overturn" in demo.stdout
