"""Dice that cannot be rolled."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "not_a_formula": ("`{text}` is not dice.", "「{text}」はダイスの式として読めません。"),
    "not_a_formula.hint": ("Write a sum of dice and numbers, such as 2D6+4.", "2D6+4 のように、ダイスと数値の足し引きで書いてください。"),
    "too_large": ("`{text}` is too large to roll.", "「{text}」は大きすぎて振れません。"),
    "too_large.hint": ("Use at most {dice} dice of at most {sides} sides.", "ダイスは{dice}個、{sides}面までです。"),
}  # fmt: skip
