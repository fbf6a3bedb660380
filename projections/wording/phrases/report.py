"""`report` and `campaign`."""

PHRASES = {
    "stale": ("An earlier fight has changed since {titles} began. `catch-up` brings these figures up to date.", "{titles}の開始後に、前の戦闘が変更されています。`引き継ぎ更新` で最新の値になります。"),
    "worst": ("Worst drops", "最大の減少"),
    "no_change": ("Nothing to change.", "変更はありません。"),
    "growth": ("Growth checks to roll: {skills}", "未判定の成長チェック：{skills}"),
    "madness": ("madness", "狂気"),
    "is": ("condition", "状態"),
    "cured": ("no longer", "回復"),
    "gained": ("gained", "入手"),
    "lost": ("lost", "喪失"),
    "ammo": ("{weapon} ammo", "{weapon}の残弾"),
}  # fmt: skip
