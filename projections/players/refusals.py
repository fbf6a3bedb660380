"""A refusal as the players read it."""

from keeperlog.domain.names import fold
from keeperlog.domain.refusal import Ambiguous, Illegal, Invalid, Refusal
from keeperlog.domain.state import State


def public_refusal(refusal: Refusal, state: State | None) -> Refusal:
    """A rule's refusal quotes numbers, and a misspelt name is answered with the names that there are."""
    if isinstance(refusal, Illegal):
        return Illegal(str(refusal.rule), "refusal.by_rule")
    about_names = refusal.reason == "name.unknown_combatant" or isinstance(refusal, Ambiguous)
    if not about_names or "word" not in refusal.facts:
        return refusal
    word = str(refusal.facts["word"])
    seen = [name for name, each in state.combatants.items() if not each.unseen] if state else []
    offered = str(refusal.facts.get("choices", "")).split(", ")
    choices = [name for name in seen if name in offered and fold(name).startswith(fold(word))]
    if len(choices) > 1:
        return Ambiguous("name.ambiguous", word=word, choices=", ".join(choices))
    return Invalid("name.unknown_combatant", word=word, nearest=", ".join(seen[:8]) or "-")
