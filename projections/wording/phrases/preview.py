"""Dry runs and `options`."""

PHRASES = {
    "heading": ("Dry run, nothing written: {line}", "試算（記録していません）：{line}"),
    "times": ("{count} times", "{count}回"),
    "chance": ("target {target}, {percent}", "目標値{target}、{percent}"),
    "at_risk": ("A miss may stray ({rate}) into {names}", "外れると{names}に誤射の恐れ（{rate}）"),
    "odds": ("To hit {hit}; past a {answer} of {target}, {past}; to fell {fell}", "命中 {hit}／{answer}{target}を抜く確率 {past}／倒す確率 {fell}"),
    "odds_undefended": ("To hit {hit}, with no defence; to fell {fell}", "命中 {hit}（防御なし）／倒す確率 {fell}"),
    "column.line": ("Line", "入力する行"),
    "column.target": ("Target", "目標値"),
    "column.hit": ("Chance", "成功率"),
    "column.past": ("Lands", "防御突破"),
    "column.fell": ("Fells", "撃破"),
    "may_stray": ("may stray: {names}", "誤射：{names}"),
    "no_roll": ("Also: ", "ほかに："),
    "others": ("(or {others})", "（{others}も可）"),
    "move": ("move SQUARE ({count} in reach)", "移動 マス（{count}マスから選択）"),
    "damage": ("damage TOTAL", "ダメージ 合計値"),
    "nothing": ("Nothing more can be done: the combat is over.", "戦闘は終了しています。できる行動はありません。"),
    "supposing.sure": ("A critical is supposed to be taken as a sure hit", "クリティカルでは必中を選ぶものとしています"),
    "supposing.damage": ("A critical is supposed to be taken as more damage", "クリティカルではダメージ増加を選ぶものとしています"),
    "fell_unknown": ("The chance to fell is left out: too many dice, or nobody there", "倒す確率は省略（ダイスが多すぎるか、そこに誰もいません）"),
}  # fmt: skip
