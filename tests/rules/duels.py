"""Mio and Rook, face to face and hard to fell. Every characteristic but DEX is 10, so neither has a damage bonus."""

from tests.rules.table import given


def _duel(dex, lines, mio, rook, options):
    on_grid = "--simple" not in options
    return given(
        f"add Mio dex={dex} hp=80 dodge=64 {'--at J10' * on_grid}",
        f"add Rook dex=13 hp=80 dodge=56 {'--at K10' * on_grid} --side enemy",
        f"rule Mio {mio}" if mio else "",
        f"rule Rook {rook}" if rook else "",
        *lines,
        "start",
        options=options,
    )


def mio_first(*lines, mio="", rook="", options=""):
    """`lines` come before the start; `mio` and `rook` are keys for their sheets."""
    return _duel(17, lines, mio, rook, options)


def rook_first(*lines, mio="", rook="", options=""):
    return _duel(11, lines, mio, rook, options)


def rules_of(check):
    return [step.rule for step in check.steps]
