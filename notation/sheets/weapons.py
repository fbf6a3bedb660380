"""Reads a sheet's weapons, whose cells are free text, into the keys of `weapon`."""

import re

from keeperlog.domain import limits
from keeperlog.domain.model.formula import parse_formula
from keeperlog.domain.model.rulebook import UNARMED
from keeperlog.domain.names import normalised
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.settings import Definition, Setting
from keeperlog.notation.sheets.draft import Arm, SheetDraft, as_name, is_blank
from keeperlog.notation.vocabulary import english, spellings

_UNARMED = (*UNARMED, "martial-arts")
_GUNS = ("handgun", "rifle", "shotgun", "smg")
_MELEE_SKILLS = {
    "knife": "knife", "fighting-knife": "knife", "butcher-knife": "knife", "small-club": "club", "large-club": "club",
    "blackjack": "blackjack", "axe": "axe", "spear": "spear", "sabre": "sabre",
    "katana": "katana", "wooden-sword": "katana", "tachi": "katana",
}  # fmt: skip
_SKILLS = _MELEE_SKILLS | {
    "automatic": "handgun", "revolver": "handgun", "bolt-rifle": "rifle", "assault-rifle": "rifle",
    "submachine-gun": "smg", "shotgun": "shotgun", "pump-shotgun": "shotgun", "bow": "bow", "crossbow": "bow",
    "throwing-knife": "throw", "rock": "throw",
}  # fmt: skip
_REACH = 2  # a "range" of no more metres than this is a melee weapon's length
_SHOTGUN_BANDS = [10, 20, 50]
_THROWN = re.compile("投|throw|str")  # a throw's range is often written as a sum of STR
_BONUS = r"(?:db|ダメージ・?ボーナス|ダメボ)"
_SHARES = (
    ("half", re.compile(rf"\+?(?:(?:1[/⁄]2|半)\*?{_BONUS}|{_BONUS}(?:[/÷]2|の半分|\*1[/⁄]2))")),
    ("full", re.compile(rf"\+?{_BONUS}")),
)


def read_weapons(draft: SheetDraft, skills: dict[str, int], damage_bonus: str) -> tuple[Definition, ...]:
    """The weapons that can be used. Their stated chances go into `skills`."""
    weapons: dict[str, Definition] = {}
    arms = [arm for arm in draft.arms if as_name(arm.name) and not is_blank(arm.name)]
    if len(arms) > limits.ITEMS:
        raise Invalid("sheet.too_many_weapons", limit=limits.ITEMS)
    for arm in arms:
        name = as_name(arm.name)
        chance = draft.number(name, arm.chance, 0, limits.SKILL)
        if (unarmed := english("skill", name)) in _UNARMED:
            _state_chance(draft, skills, name, unarmed, chance)
        elif normalised(name) in weapons:
            draft.note("sheet.weapon_twice", weapon=name)
        elif keys := _keys(draft, name, arm, damage_bonus):
            keys["skill"] = _skill(draft, skills, name, keys, chance)
            _state_chance(
                draft, skills, name, keys["skill"], skills.get(normalised(name)) if chance is None else chance
            )
            weapons[normalised(name)] = Definition(name, tuple(Setting(key, value) for key, value in keys.items()))
    return tuple(weapons.values())


def _keys(draft: SheetDraft, name: str, arm: Arm, damage_bonus: str) -> dict[str, str]:
    like = _model(name)
    if like in _MELEE_SKILLS and _flies(arm):
        like = None  # a コンバットマグナム is no バット, and a 投げ槍 leaves the hand
    keys = {"like": like} if like else {}
    bands, share = _damage(arm.damage)
    if not bands:
        if like:
            draft.note("sheet.weapon_as_usual", weapon=name, like=like)
        else:
            draft.note("sheet.weapon_skipped", weapon=name, value=arm.damage or "-")
        return keys
    reach = "" if like in _MELEE_SKILLS else _range(draft, name, arm.range, len(bands))
    ranged = bool(reach) or (like is not None and like not in _MELEE_SKILLS)
    if len(bands) != reach.count("/") + 1:
        del bands[1:]
    if not share and not ranged and "D" in damage_bonus:
        # Some players write their own bonus out, and it must not count twice.
        bare = bands[0].removesuffix(damage_bonus if damage_bonus.startswith("-") else f"+{damage_bonus}")
        if bare != bands[0]:
            draft.note("sheet.bonus_included", weapon=name, value=bands[0])
            bands, share = [bare], "full"
    keys |= {"damage": "/".join(bands), "db": share or ("" if like else "none"), "range": reach}
    keys |= _mechanism(draft, name, arm) if ranged else {}
    keys["durability"] = _count(draft, name, arm.durability, limits.POINTS)
    return {key: value for key, value in keys.items() if value}


def _model(name: str) -> str | None:
    """The built-in weapon that a name ends in, as "サバイバルナイフ" and "Old Revolver (.38)" do."""
    words = re.findall(r"[a-z]+|[^\x00-\x7f【】「」]+", normalised(name).replace("・", ""))
    phrase = f"-{'-'.join(words)}-"
    known = {spelling: item for spelling, item in spellings("item").items() if item in _SKILLS}
    named = [spelling for spelling in known if (f"-{spelling}-" if spelling.isascii() else f"{spelling}-") in phrase]
    # "拳銃（リボルバー）" is a revolver: the longer word says more.
    return known[max(named, key=len)] if named else None


def _flies(arm: Arm) -> bool:
    loaded = re.match("[1-9]", normalised(arm.holds)) and re.match("[1-9]", normalised(arm.range))
    return bool(loaded or _THROWN.match(normalised(arm.range)))


def _damage(text: str) -> tuple[list[str], str]:
    """The dice of each range band, and the share of the damage bonus where one is named."""
    compact, share = re.sub(r"[\s{}()]", "", re.sub(r"\((?:貫通|[^()0-9a-z]*)\)$", "", normalised(text[:100]))), ""
    for name, pattern in _SHARES:
        if pattern.search(compact):
            compact, share = pattern.sub("", compact), name
            break
    try:
        bands = [str(parse_formula(band)) for band in compact.split("/")]
    except Invalid:
        return [], share
    return ([], share) if any(band.isdigit() for band in bands[1:]) else (bands, share)  # 1D6/2 is a division


def _range(draft: SheetDraft, name: str, text: str, bands: int) -> str:
    folded = normalised(text[:100])
    if _THROWN.match(folded):
        return "throw"
    metres = [int(number) for number in re.findall(r"[0-9]+", re.sub(r"\.[0-9]+|,(?=[0-9]{3})", "", folded))]
    if bands > 1 and len(metres) != bands:
        draft.note("sheet.bands_assumed", weapon=name)
        metres = _SHOTGUN_BANDS if bands == len(_SHOTGUN_BANDS) else metres[:1]
    if metres and (metres != sorted(metres) or metres[-1] > limits.POINTS):
        draft.note("sheet.skipped_value", label=name, value=text)
        return ""
    return "/".join(map(str, metres)) if metres and metres[-1] > _REACH else ""


def _mechanism(draft: SheetDraft, name: str, arm: Arm) -> dict[str, str]:
    burst = re.search("連射|フル|バースト|burst|auto", normalised(arm.shots))
    shots = "" if burst and not re.match("[0-9]", normalised(arm.shots)) else arm.shots
    if re.match("1/[0-9]", normalised(shots)):
        draft.note("sheet.slow_weapon", weapon=name, value=shots)
    malfunction = "100" if normalised(arm.malfunction) == "00" else arm.malfunction
    return {
        "shots": _count(draft, name, shots, limits.SHOTS),
        "burst": "yes" if burst else "",
        "holds": _count(draft, name, arm.holds, limits.POINTS),
        "malfunction": _count(draft, name, malfunction, 100),
    }


def _count(draft: SheetDraft, name: str, text: str, most: int) -> str:
    """The number that a cell such as "6発" begins with."""
    leading = re.match("[0-9]+", normalised(text))
    return str(draft.number(name, leading[0] if leading else text, 0, most) or "")


def _skill(draft: SheetDraft, skills: dict[str, int], name: str, keys: dict[str, str], chance: int | None) -> str:
    if like := keys.get("like"):
        return "kendo" if like == "wooden-sword" and skills.get("kendo", 0) > skills.get("katana", 0) else _SKILLS[like]
    own = english("skill", as_name(normalised(name)) or name)
    if own in skills:
        return own
    if keys.get("range") == "throw":
        return "throw"
    # A gun that goes by its model's name gives its kind away by its chance.
    if "range" in keys and "holds" in keys:
        guess = next((gun for gun in _GUNS if chance is None or skills.get(gun) == chance), None)
        if guess:
            draft.note("sheet.skill_assumed", weapon=name, skill=guess)
            return guess
    if chance is None:
        draft.note("sheet.no_chance", weapon=name)
    return own


def _state_chance(draft: SheetDraft, skills: dict[str, int], name: str, skill: str, chance: int | None) -> None:
    if chance is None:
        return
    listed = skills.get(skill, chance)
    skills[skill] = max(listed, chance)  # skills only grow, so the lower one is out of date
    if listed != chance:
        draft.note("sheet.chances_differ", weapon=name, chance=chance, listed=listed, used=skills[skill])
