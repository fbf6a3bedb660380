import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeperlog.domain.refusal import Invalid
from keeperlog.notation.decoding import decode, read_text

SCRIPT = "new 倉庫\n追加　灯里 拳銃=65\nnote ①表の扉\n"


def refusal(call, *arguments):
    with pytest.raises(Invalid) as caught:
        call(*arguments)
    return caught.value.reason, caught.value.facts.get("line")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_the_same(encoding, ending):
    assert decode(SCRIPT.replace("\n", ending).encode(encoding), "f") == SCRIPT


def test_joined_files_lose_their_marks():
    assert decode("start\n".encode("utf-8-sig") * 2 + b"\x1a", "f") == "start\nstart\n"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (SCRIPT.encode() + b"note \xff\n", ("file.undecodable", 4)),
        ("note あいうえ\n".encode() + "note 表\n".encode("cp932"), ("file.undecodable", 2)),
        (SCRIPT.encode("cp932") + b"\x81\n", ("file.undecodable", 4)),
        (SCRIPT.encode("utf-16")[:-1], ("file.undecodable", 3)),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ("file.binary", 3)),
        (b"start\n\x01\x02", ("file.binary", 2)),
    ],
)
def test_damage_is_refused_with_its_line(data, expected):
    assert refusal(decode, data, "f") == expected


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "long").write_bytes(b"x" * 11)
    assert read_text(str(tmp_path / "long"), 11) == "x" * 11
    assert refusal(read_text, str(tmp_path / "long"), 10)[0] == "file.too_large"
    assert refusal(read_text, str(tmp_path / "absent"), 10)[0] == "file.missing"
    assert refusal(read_text, str(tmp_path), 10)[0] == "file.folder"
    assert refusal(read_text, "a\0b", 10)[0] == "file.unreadable"


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SCRIPT.encode("cp932"))))
    assert read_text("-", 100) == SCRIPT


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a\0b\0"]), st.binary(max_size=30))
def test_any_bytes_are_storable_text_or_a_refusal(start, rest):
    try:
        text = decode(start + rest, "f")
    except Invalid:
        return
    assert not {0, 13} & set(text.encode())
