"""`show` for a terminal: all that is in force, for a keeper who comes back a week later."""

from keeperlog.projections.descriptions import bond_text, keys_text, remarked
from keeperlog.projections.entry_text import awaited_text
from keeperlog.projections.grid_text import grid_text
from keeperlog.projections.house_rules import HouseRules
from keeperlog.projections.scene import Scene
from keeperlog.projections.status_text import in_force, sheet_text, status_table
from keeperlog.projections.terms import term
from keeperlog.projections.text import PAGE_WIDTH, Line, Span, flowed, line, padded, paragraphs, width
from keeperlog.projections.wording import Lang, say

_WIDEST_LABEL = 16


def scene_text(scene: Scene, lang: Lang, columns: int = PAGE_WIDTH) -> list[Line]:
    roster = roster_text(scene, lang)
    awaited = awaited_text(scene.awaited, lang, in_full=True)
    if scene.focus:
        bonds = [line(bond_text(bond, lang)) for bond in scene.bonds if scene.focus in (bond.who, bond.other)]
        sheet = _labelled(sheet_text(scene.combatants[scene.focus], lang), lang, columns)
        return paragraphs([scene_heading(scene, lang)], roster, sheet + bonds, awaited)
    notes = [(name, in_force(status, lang)) for name, status in scene.combatants.items()]
    return paragraphs(
        [scene_heading(scene, lang)],
        map_text(scene, lang, columns),
        roster,
        _labelled(notes, lang, columns),
        _labelled([*_between(scene, lang), *_house_rules(scene.house_rules, lang)], lang, columns),
        awaited,
    )


def standing_text(scene: Scene, lang: Lang, columns: int = PAGE_WIDTH) -> list[Line]:
    """Who stands where, and in what shape."""
    return paragraphs(map_text(scene, lang, columns), roster_text(scene, lang))


def map_text(scene: Scene, lang: Lang, columns: int) -> list[Line]:
    return grid_text(scene.grid, lang, columns) if scene.grid else []


def roster_text(scene: Scene, lang: Lang) -> list[Line]:
    tokens = {piece.name: piece.token for piece in scene.grid.pieces} if scene.grid else {}
    return status_table(scene.combatants, scene.initiative, tokens, lang)


def stage_text(scene: Scene, lang: Lang) -> str:
    """How far the fight has come."""
    key = "scene.ended" if scene.ended else "scene.round" if scene.round else "scene.setting_up"
    return say(lang, key, round=scene.round)


def scene_heading(scene: Scene, lang: Lang) -> Line:
    simple = "" if scene.grid else f"  {say(lang, 'scene.simple')}"
    return line(Span(scene.title, "heading"), "  ", stage_text(scene, lang), Span(simple, "dim"))


def _labelled(rows: list[tuple[str, list[str]]], lang: Lang, columns: int) -> list[Line]:
    rows = [(label, parts) for label, parts in rows if parts]
    margin = min(max((width(label) for label, _ in rows), default=0), _WIDEST_LABEL)
    separator = say(lang, "scene.separator")
    return [
        each
        for label, parts in rows
        for each in flowed(line(padded(Span(label, "strong"), margin), "  "), parts, separator, columns)
    ]


def _between(scene: Scene, lang: Lang) -> list[tuple[str, list[str]]]:
    floor = [remarked(term(lang, "item", thing.name), [thing.at] if thing.at else [], lang) for thing in scene.floor]
    return [
        (say(lang, "scene.bonds"), [bond_text(bond, lang) for bond in scene.bonds]),
        (say(lang, "scene.floor"), floor),
    ]


def _house_rules(rules: HouseRules, lang: Lang) -> list[tuple[str, list[str]]]:
    def defined(things: dict[str, dict[str, str]]) -> list[str]:
        return [f"{term(lang, 'item', name)} {keys_text(keys, lang)}".strip() for name, keys in things.items()]

    return [
        (say(lang, "scene.options"), [f"{key}={value}" for key, value in rules.options.items()]),
        (say(lang, "scene.weapons"), defined(rules.weapons)),
        (say(lang, "scene.gear"), defined(rules.gear)),
        (say(lang, "scene.spells"), defined(rules.spells)),
        (say(lang, "scene.skills"), [f"{term(lang, 'skill', skill)} {base}" for skill, base in rules.skills.items()]),
        (say(lang, "scene.creatures"), [term(lang, "creature", name) for name in rules.creatures]),
    ]
