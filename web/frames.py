"""One moment, with the words that the page shows beside it."""

import re

from keeperlog.domain.model.combatant import HANDS, OUT
from keeperlog.projections.text.descriptions import bond_text, item_text
from keeperlog.projections.views.entries import awaited_text
from keeperlog.projections.views.grid import tokens_for
from keeperlog.projections.views.initiative import Awaited
from keeperlog.projections.views.scene import Scene
from keeperlog.projections.views.status import Status, conditions_text, in_force
from keeperlog.projections.wording import Lang, area, say
from keeperlog.web.messages import Card, Frame

# Of the wording. The page knows any but its own by their whole keys.
PAGE_AREAS = ("page", "rehearsal", "combats", "chart", "connection")

_TO_TYPE = re.compile(r"(: |：)[^:：]*$")  # the answers, for which the page has buttons


def frame_of(scene: Scene, lang: Lang, previous: Frame | None = None) -> Frame:
    """An entry changes few combatants, so the others keep their cards from a `previous` frame in the same language."""
    if previous and list(previous.scene.combatants) == list(scene.combatants) and previous.scene.bonds == scene.bonds:
        statuses = zip(previous.scene.combatants.values(), scene.combatants.values(), previous.cards, strict=True)
        cards = [card if who == was else _card(who, card.token, scene, lang) for was, who, card in statuses]
    else:
        tokens = tokens_for(scene.combatants)
        cards = [_card(who, tokens[name], scene, lang) for name, who in scene.combatants.items()]
    return Frame(scene, _prompt(scene.awaited, lang), cards)


def words_in(lang: Lang) -> dict[str, str]:
    """The page fills in the facts itself."""
    phrases = {f"{name}.{key}": phrase for name in PAGE_AREAS for key, phrase in area(name).items()}
    return {key.removeprefix("page."): ja if lang == "ja" else en for key, (en, ja) in phrases.items()}


def _card(who: Status, token: str, scene: Scene, lang: Lang) -> Card:
    hands = [item_text(item, lang, who.holds.get(item.name)) for item in who.items if item.place in HANDS]
    bonds = [bond_text(bond, lang) for bond in scene.bonds if bond.who == who.name]
    down = not OUT.isdisjoint(who.conditions)
    return Card(who.name, token, hands, conditions_text(who, lang), [*bonds, *in_force(who, lang)], down)


def _prompt(awaited: Awaited, lang: Lang) -> str:
    if awaited.ended:
        return say(lang, "web.prompt.ended")
    if awaited.hits:
        return _TO_TYPE.sub("", awaited_text(awaited, lang)[0].text)
    if awaited.counter:
        return awaited_text(awaited, lang)[0].text.replace("`", "")
    if awaited.shot:
        return say(lang, "turn.awaits_shot", who=awaited.turn, shot=awaited.shot)
    if not awaited.round:
        return say(lang, "web.prompt.setting_up")
    return say(lang, "awaited.turn", who=awaited.turn) if awaited.turn else say(lang, "web.prompt.all_acted")
