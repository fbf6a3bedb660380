"""Dry runs, and the list of options."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "heading": ("Dry run, nothing written: {line}", "試算（記録していません）: {line}"),
    "check": ("{subject}: target {target}, {percent}% to pass", "{subject}: 目標値 {target}、成功率 {percent}%"),
    "times": (" (x{count})", "（{count}回）"),
    "in_the_way": ("{who} is in the line of fire.", "{who}が射線上にいます。"),
    "at_risk": ("A miss strays on {rate} or less, and may hit {names}.", "外れると {rate} 以下で流れ弾になり、{names}に当たるおそれがあります。"),
    "odds": ("Hits {hit:g}%, gets past the defence {past:g}%", "命中 {hit:g}%、防御を抜く {past:g}%"),
    "odds_to_fell": ("{odds}, fells {fell:g}%", "{odds}、倒す {fell:g}%"),
    "defended": ("This supposes a {defence} at {target}, and no cover.", "相手は{defence}（目標値 {target}）を選び、誰もかばわないものとしています。"),
    "undefended": ("The target has no defence. This supposes no cover.", "相手は防御できません。誰もかばわないものとしています。"),
    "no_options": ("No action can be taken now.", "今できる行動はありません。"),
    "squares": ("any of {count} squares", "移動先 {count} マス"),
    "column.target": ("Target", "目標値"),
    "column.hit": ("Hits", "命中"),
    "column.past": ("Lands", "防御を抜く"),
    "column.fell": ("Fells", "倒す"),
}  # fmt: skip
