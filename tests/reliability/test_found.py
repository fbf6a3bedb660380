"""Faults that the simulation and the fuzzers found, each in its shortest form."""


def test_a_shot_past_an_ambusher_does_not_name_it(log):
    log.given(
        "new Alley --simple",
        "add Aki dex=15 handgun=70 items=automatic",
        "add Lurker unseen=yes siz=18 --side enemy",
        "add Thug --side enemy",
        "start",
        "attack Thug --past Lurker --roll 15",
    )
    assert "Lurker" in log.play("why last").text
    told = log.seen_by("players").play("why last")
    assert told.ok
    assert "Lurker" not in told.text + told.json().decode()
