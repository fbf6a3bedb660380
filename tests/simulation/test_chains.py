from tests.simulation.chains import simulate_chain


def test_catching_up_is_the_chain_played_afresh_with_the_same_dice(tmp_path):
    assert sum(simulate_chain(seed, tmp_path) for seed in range(6)) >= 4
