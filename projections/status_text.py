"""Status as text: the table in initiative order, what is in force for each combatant, and one's whole sheet."""

from collections.abc import Mapping, Sequence
from typing import get_args

from keeperlog.domain.combatant import HANDS, Place, Spent
from keeperlog.projections.descriptions import condition_text, effect_text, item_text, remarked, signed
from keeperlog.projections.grid_text import ARROWS, side_style
from keeperlog.projections.initiative import Turn
from keeperlog.projections.status import Status
from keeperlog.projections.terms import listed, phrase, term, terms
from keeperlog.projections.text import Line, Part, Span, Style, joined, table
from keeperlog.projections.wording import Lang, say

_STANDINGS = {"acting": ">", "done": "-"}
_COLUMNS = ("initiative", "piece", "name", "at", "hp", "mp", "san", "armor", "hands", "conditions")


def status_table(
    statuses: Mapping[str, Status], order: Sequence[Turn], tokens: Mapping[str, str], lang: Lang
) -> list[Line]:
    """Those with a place in the order come first. `>` marks whose turn it is, and `-` a turn that is over."""
    marks = {turn.name: _STANDINGS.get(turn.standing, "") for turn in order if turn.name in statuses}
    rows = [
        (marks.get(name, ""), *_row(statuses[name], tokens.get(name, ""), lang))
        for name in (*marks, *(name for name in statuses if name not in marks))
    ]
    head = ("", *(say(lang, f"status.column.{column}") for column in _COLUMNS))
    return table(rows, head=head, right={1, 5, 6, 7, 8})


def _row(who: Status, token: str, lang: Lang) -> tuple[Part, ...]:
    style = side_style(who.side)
    side = [term(lang, "word", who.side)] if who.side not in ("party", "enemy") else []
    held = sorted((item for item in who.items if item.place in HANDS), key=lambda item: item.place)
    return (
        _number(who.initiative),
        Span(token, style),
        Span(remarked(who.name, side, lang), style),
        f"{who.at} {ARROWS[who.facing]}" if who.at else "",
        _hit_points(who),
        _number(who.mp),
        _number(who.san),
        str(who.armor or ""),
        listed(lang, (item_text(item, lang, who.holds.get(item.name)) for item in held)),
        joined(listed(lang, ("", "")), (Span(condition, "warn") for condition in conditions_text(who, lang))),
    )


def conditions_text(who: Status, lang: Lang) -> list[str]:
    conditions = [condition_text(condition, who.until.get(condition), lang) for condition in who.conditions]
    return [*conditions, say(lang, "status.unseen")] if who.unseen else conditions


def _number(value: int | None) -> Span:
    return Span("?", "dim") if value is None else Span(str(value))


def _hit_points(who: Status) -> Part:
    if who.hp is None or who.max_hp is None:
        return _number(None)
    style: Style = "bad" if who.hp <= 2 else "warn" if who.hp * 2 <= who.max_hp else "plain"
    return Span(f"{who.hp}/{who.max_hp}", style)


def in_force(who: Status, lang: Lang) -> list[str]:
    """All that the table has no column for."""
    if "dead" in who.conditions or "fled" in who.conditions:
        return []
    return [*_this_round(who.spent, lang), *_lasting(who, lang), *_belongings(who, lang), *_nature(who, lang)]


def sheet_text(who: Status, lang: Lang) -> list[tuple[str, list[str]]]:
    """Labels, and what stands beside each."""
    build = []
    if who.body and who.db:
        build = [
            term(lang, "word", who.side),
            term(lang, "word", who.body),
            say(lang, "status.move", move=_number(who.move).text),
        ]
        build += [say(lang, "status.damage_bonus", db=signed(who.db)), f"MP {who.mp}/{who.max_mp}"]
    build += [term(lang, "word", who.job)] if who.job else []
    rows = {
        "stats": [f"{stat.upper()} {value}" for stat, value in who.characteristics.items()],
        "build": [*build, *(say(lang, f"status.trait.{trait}") for trait in who.traits if trait != "table-dice")],
        "skills": [f"{term(lang, 'skill', skill)} {value}" for skill, value in who.skills.items()],
        "spells": list(who.spells),
        "nature": _nature(who, lang),
        "belongings": _belongings(who, lang),
        "lasting": _lasting(who, lang),
        "round": _this_round(who.spent, lang),
    }
    return [(say(lang, f"status.row.{row}"), parts) for row, parts in rows.items()]


def _this_round(spent: Spent, lang: Lang) -> list[str]:
    declared = []
    if spent.stance:
        key = "status.covering" if spent.ward else "status.stance"
        declared.append(phrase(lang, key, stance=spent.stance, ward=spent.ward))
    if spent.parrying:
        declared.append(say(lang, "status.parrying", against=spent.parrying))
    used = [term(lang, "command", spent.main)] if spent.main and not spent.attacks else []
    if spent.attacks:
        used.append(phrase(lang, "status.attacks_made", weapons=", ".join(spent.attacks)))
    counts = {"lights": spent.lights, "moved": spent.moved, "dodges": spent.dodges, "parried": spent.parried}
    used += [say(lang, f"status.used.{what}", count=count) for what, count in counts.items() if count]
    marks = [say(lang, f"status.mark.{mark}") for mark in dict.fromkeys(spent.marks)]
    return [*declared, *([say(lang, "status.spent", used=listed(lang, used))] if used else []), *marks]


def _lasting(who: Status, lang: Lang) -> list[str]:
    lasting = [effect_text(effect, lang) for effect in who.effects]
    if who.chant:
        chanted = say(lang, "status.chant", rounds=who.chant.rounds)
        lasting.append(remarked(chanted, [who.chant.spell] if who.chant.spell else [], lang))
    if who.shelter is not None:
        lasting.append(say(lang, "status.shelter", bonus=f"{who.shelter:+}"))
    return lasting


def _belongings(who: Status, lang: Lang) -> list[str]:
    by_place = {
        place: [item_text(item, lang, who.holds.get(item.name)) for item in who.items if item.place == place]
        for place in get_args(Place)
        if place not in HANDS
    }
    return [
        say(lang, "status.belongings", where=say(lang, f"place.{place}"), things=listed(lang, things))
        for place, things in by_place.items()
        if things
    ]


def _nature(who: Status, lang: Lang) -> list[str]:
    nature = [say(lang, "status.attacks", attacks=terms(lang, "item", who.attacks))] if who.attacks else []
    kinds = {"weak": who.weak, "resist": who.resist, "immune": dict.fromkeys(who.immune)}
    for how, amounts in kinds.items():
        named = [term(lang, "word", kind) + (f" {amount}" if amount else "") for kind, amount in amounts.items()]
        nature += [say(lang, f"status.kinds.{how}", kinds=listed(lang, named))] if named else []
    if who.react:
        answer, _, means = who.react.partition(":")
        standing = remarked(term(lang, "word", answer), [term(lang, "item", means)] if means else [], lang)
        nature.append(say(lang, "status.react", standing=standing))
    if "table-dice" in who.traits:
        nature.append(say(lang, "status.trait.table-dice"))
    return [*nature, say(lang, "status.revealed")] if who.revealed else nature
