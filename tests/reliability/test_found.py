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


def test_a_weapon_that_needs_no_hand_still_fills_the_one_it_is_in(log):
    log.given("new Alley --simple", "weapon tonfa damage=1D4 hands=0", "add Aki")
    log.given("give Aki tonfa --in hand", "give Aki tonfa --in off-hand", "give Aki knife")
    assert [item.place for item in log.state.combatants["Aki"].items] == ["hand", "off-hand", "waist"]
