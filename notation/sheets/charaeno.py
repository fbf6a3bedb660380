"""Charaeno's JSON."""

from keeperlog.domain.model.sheet import CHARACTERISTICS
from keeperlog.notation.sheets.draft import Arm, JsonRecord, SheetDraft

_ARM_COLUMNS = ("name", "value", "damage", "range", "attacks", "ammo", "hp", "malfunction")


def read(sheet: JsonRecord) -> SheetDraft | None:
    characteristics, attribute = sheet.record("characteristics"), sheet.record("attribute")
    values = {name: characteristics.text(name) for name in CHARACTERISTICS}
    if not any(values.values()):
        return None
    for name in ("hp", "mp", "san", "db"):
        values[name] = attribute.text(name) or attribute.record(name).text("value")
    for pool in ("hp", "mp"):
        if most := attribute.record(pool).text("max"):
            values[f"current-{pool}"], values[pool] = values[pool], most
    return SheetDraft(
        "charaeno",
        sheet.text("name"),
        sheet.text("occupation"),
        values,
        [(skill.text("name"), skill.text("value")) for skill in sheet.records("skills")],
        [Arm(*map(weapon.text, _ARM_COLUMNS)) for weapon in sheet.records("weapons")],
    )
