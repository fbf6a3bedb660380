def figures(table, name, *keys, line="stats"):
    tally = table(line).data["combatants"][name]
    return [tally[key] for key in keys]


def test_rolls_damage_and_growth(fought):
    fought("check Mio dex*5 --roll 10\ncheck Sho spot-hidden --roll 20\ncheck Sho jump --roll 1\nundo")
    assert figures(fought, "Mio", "rolls", "successes", "criticals", "fumbles", "taken") == [4, 2, 1, 1, 3]
    assert figures(fought, "Mio", "dealt") == figures(fought, "Brute", "taken") != [0]
    assert [figures(fought, name, "growth") for name in ("Mio", "Sho")] == [[["punch"]], [["spot-hidden"]]]


def test_a_combination_roll_is_one_roll_for_two_skills(begun):
    begun("rule Mio martial-arts=50\nattack Brute --art martial-arts --roll hit=40")
    assert figures(begun, "Mio", "rolls", "growth") == [1, ["punch", "martial-arts"]]


def test_a_hit_withdrawn_by_a_late_cover_counts_against_the_coverer_alone(begun):
    begun("hurt Mio 1\npass\nattack Mio --roll hit=30\ndodge --roll dodge=80 --roll damage=3")
    assert figures(begun, "Mio", "taken") == [4]
    begun("cover --by Sho --roll cover=20")
    for table in (begun, begun.players):
        assert [*figures(table, "Mio", "taken"), *figures(table, "Sho", "taken")] == [1, 3]
        assert figures(table, "Brute", "dealt") == [3]
    assert begun.rows("select who, sum(amount) from damage where in_force group by 1") == [("Mio", 1), ("Sho", 3)]


def test_the_players_do_not_learn_what_an_enemy_lost(fought):
    assert figures(fought.players, "Brute", "taken", "taken_unknown", "growth") == [0, 1, []]
    assert figures(fought.players, "Mio", "dealt", "dealt_unknown") == [0, 1]


def test_all_adds_up_combats_and_leaves_out_branches(fought):
    fought("branch What-if\nnew Attic --carry Boathouse\nhurt Mio 2")
    assert fought("stats --all").data["combats"] == ("Boathouse", "Attic")
    assert figures(fought, "Mio", "taken") == [2]
    assert figures(fought, "Mio", "taken", line="stats --all") == [5]


def test_luck_idea_and_know_earn_no_growth_check(begun):
    begun("check Mio luck --roll 10\ncheck Mio idea --roll 10\ncheck Mio know --roll 10\ncheck Mio dodge --roll 10")
    assert figures(begun, "Mio", "successes", "growth") == [4, ["dodge"]]


def test_seeing_through_a_feint_is_one_roll(begun):
    begun("rule Mio budo-striking=70\nattack Brute --technique feint --roll hit=40\nsee-through --roll 8")
    assert figures(begun, "Brute", "rolls", "growth") == [1, ["spot-hidden"]]


def test_a_stray_is_not_the_shooters_success(begun):
    begun("give Mio revolver\nrule Mio at=A1\nrule Sho at=C1\nrule Brute at=E1")
    shot = begun("attack Brute --roll hit=90 --roll stray=3")
    assert shot.data["pending"] == "Sho"
    assert figures(begun, "Mio", "rolls", "successes") == [1, 0]
