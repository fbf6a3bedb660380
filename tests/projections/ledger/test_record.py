"""The published record says where the past was changed, and leaves out bookkeeping."""

from itertools import pairwise

import pytest


def remarks(table):
    """Maps the first line of each paragraph that has a remark beneath it to that remark's lines."""
    paragraphs = table("export --format markdown").text.split("\n\n")
    return {
        above.splitlines()[0].strip(): [line.strip("> *") for line in remark.splitlines()]
        for above, remark in pairwise(paragraphs)
        if remark.startswith("> *")
    }


def test_an_overturned_modifier_is_marked_at_its_action_with_what_it_was(fought):
    fought('overturn 6 --then take --why "the lamp was lit"')
    for table in (fought, fought.players):
        ((above, remark),) = remarks(table).items()
        assert above.startswith("Mio attacks Brute")
        assert remark[:2] == ["A ruling was overturned here, by entry 15.", "Reason: the lamp was lit"]
        assert any(line.startswith("Before: ") and "暗い倉庫" in line for line in remark)


def test_a_ruling_that_is_gone_is_marked_where_it_stood(fought):
    fought("overturn 12")
    assert list(remarks(fought)) == ["> 火が ＬＡＮＴＥＲＮ から移る"]


def test_a_gap_after_a_definition_or_a_secret_is_marked_at_the_last_entry_told(begun):
    begun("note open\nweapon talon damage=1D4\nnote shut --secret\nrule Mio hp-=1\noverturn last")
    assert list(remarks(begun.players)) == ["> open"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("overturn 12 --from-now", "This ruling was later overturned"),
        ('amend 12 "rule Mio hp+=2"', "This was amended, by entry 14, from: rule Mio hp+=1"),
        ('insert 11 "note forgotten"', "This was inserted afterwards"),
    ],
)
def test_only_revisions_that_stand_are_marked(fought, line, said):
    fought(line)
    assert said in str(remarks(fought))
    fought("undo")
    assert remarks(fought) == {}
    fought("redo")
    assert said in str(remarks(fought))
    fought("rewind --round 1")
    assert remarks(fought) == {}


def test_the_players_record_marks_no_hidden_revision(fought):
    fought("rule Brute hp=99\noverturn last\noverturn 12 --secret")
    assert str(remarks(fought)).count("overturned here") == 2
    assert remarks(fought.players) == {}


def test_the_record_leaves_out_what_was_assumed_and_defined(begun):
    assert "assumed" in begun("weapon talon damage=1D4\nlog").text
    record = begun("export --format markdown").text
    assert "Mio joins" in record
    assert "assumed" not in record
    assert "talon" not in record
