"""CCFOLIA's clipboard JSON, in and out. Skills exist only as the dice commands of its chat palette."""

import json
import re
from collections.abc import Mapping

from keeperlog.domain.model.sheet import CHARACTERISTICS, DERIVED_SKILLS
from keeperlog.domain.names import normalised
from keeperlog.domain.refusal import Invalid
from keeperlog.notation.bcdice.arithmetic import Parser
from keeperlog.notation.bcdice.expression import LENGTH
from keeperlog.notation.sheets.draft import JsonRecord, SheetDraft, number_in
from keeperlog.notation.sheets.layout import labelled
from keeperlog.notation.vocabulary import english, japanese

_CHECK = re.compile(r"s?(?:ccb?(?:\([0-9]+\))?|1d100) ?<= ?((?:\{[^{}]*\}|[-+*/()0-9])+)\s*(.*)")
_VARIABLE = re.compile(r"\{([^{}]*)\}")
_DEFINITION = re.compile(r"//([^=]+)=(.*)")
_MULTIPLE = re.compile(r"(\w+?) ?[×x*] ?([1-9])")
_SANITY_ROLL = re.compile(r"(?:san値?|正気度) ?(?:ロール|チェック|判定|c|check|roll)?")
_BRACKETS = dict(zip("【〈《[<「『", "】〉》]>」』", strict=True))


def read(sheet: JsonRecord) -> SheetDraft | None:
    if normalised(sheet.text("kind")) != "character":
        return None
    data = sheet.record("data")
    draft = SheetDraft("ccfolia", data.text("name"), labelled(data.text("memo").splitlines(), "職業"))
    lines = [normalised(line[:LENGTH]) for line in data.text("commands").splitlines()]
    variables = {found[1].strip(): found[2].strip() for found in map(_DEFINITION.fullmatch, lines) if found}
    for row in data.records("params") + data.records("status"):
        variables[normalised(row.text("label"))] = row.text("value")
    draft.values = {english("key", label): value for label, value in variables.items()}
    # A piece that was never given an initiative has 0.
    draft.values["initiative"] = data.text("initiative") if number_in(data.text("initiative")) != 0 else ""
    for status in data.records("status"):
        if (pool := english("key", status.text("label"))) in ("hp", "mp") and number_in(status.text("max")):
            draft.values |= {pool: status.text("max"), f"current-{pool}": status.text("value")}
    for check in filter(None, map(_CHECK.fullmatch, lines)):
        _read_check(draft, _unbracketed(check[2]), check[1], variables)
    draft.skills += [(label, value) for label, value in variables.items() if english("skill", label) in DERIVED_SKILLS]
    return draft


def _read_check(draft: SheetDraft, label: str, target: str, variables: dict[str, str]) -> None:
    if not label and (variable := _VARIABLE.fullmatch(target)):
        label = variable[1]
    chance = _worked_out(target, variables)
    multiple = _MULTIPLE.fullmatch(label)
    subject = english("key", multiple[1] if multiple else label)
    if subject in CHARACTERISTICS:
        # Older exports have no params, and give the characteristics away only here.
        times = int(multiple[2]) if multiple else 5 if target.endswith(("*5", "*5)")) else 1
        if (number := number_in(chance)) is not None:
            draft.values.setdefault(subject, str(number // times))
    elif _SANITY_ROLL.fullmatch(label):
        if number_in(chance) is not None:
            draft.values.setdefault("san", chance)
    else:
        draft.skills.append((label, chance))


def _worked_out(target: str, variables: dict[str, str]) -> str:
    """The target as a number, or as it was written if it does not come to one."""
    numbers = _VARIABLE.sub(lambda variable: f"({number_in(variables.get(variable[1], ''))})", target)
    parser = Parser(numbers[:LENGTH])
    try:
        chance = parser.constant()
        parser.finish()
    except Invalid:
        return target
    return str(chance) if len(numbers) <= LENGTH else target


def _unbracketed(label: str) -> str:
    closing = _BRACKETS.get(label[:1])
    return label[1 : label.rindex(closing)].strip() if closing and closing in label else label


def write_ccfolia(
    name: str,
    characteristics: Mapping[str, int],
    pools: Mapping[str, tuple[int, int]],
    skills: Mapping[str, int],
    initiative: int,
    damage_bonus: str,
) -> str:
    """JSON to paste into a CCFOLIA room. `pools` holds hp, mp and san as (value, maximum)."""
    labels = [characteristic.upper() for characteristic in characteristics]
    bonus = damage_bonus if damage_bonus.startswith(("+", "-")) else f"+{damage_bonus or 0}"
    commands = [
        *(["1D100<={SAN} 【正気度ロール】"] if "san" in pools else []),
        *(f"CCB<={chance} 【{japanese('skill', skill)}】" for skill, chance in skills.items()),
        *(f"CCB<={{{label}}}*5 【{label} × 5】" for label in labels),
    ]
    params = [*zip(labels, map(str, characteristics.values()), strict=True), ("DB", bonus)]
    data = {
        "name": name,
        "initiative": initiative,
        "status": [{"label": pool.upper(), "value": value, "max": most} for pool, (value, most) in pools.items()],
        "params": [{"label": label, "value": value} for label, value in params],
        "commands": "\n".join(commands),
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)
