"""The headings of `show`."""

PHRASES = {
    "round": ("round {round}", "ラウンド{round}"),
    "setting_up": ("setting up", "準備中"),
    "ended": ("ended in round {round}", "ラウンド{round}で終了"),
    "simple": ("simple combat", "簡易戦闘"),
    "separator": ("; ", "／"),
    "cropped": ("(part of the {columns}x{rows} map)", "（{columns}x{rows}のマップの一部）"),
    "legend_thing": ("dropped thing", "落ちている物"),
    "legend_down": ("down", "行動不能"),
    "bonds": ("Between", "関係"),
    "floor": ("Floor", "床の上"),
    "options": ("Options", "オプション"),
    "weapons": ("Weapons", "武器"),
    "gear": ("Gear", "装備"),
    "spells": ("Spells", "呪文"),
    "skills": ("Bases", "初期値"),
    "creatures": ("Creatures", "クリーチャー"),
    "zones": ("Zones", "範囲"),
    "removed": ("Removed", "除外"),
}  # fmt: skip
