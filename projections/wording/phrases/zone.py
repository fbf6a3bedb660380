"""Zones, and what is wrong with a line about one."""

PHRASES = {
    "laid": ("Zone on {squares}: {effect}", "範囲 {squares}：{effect}"),
    "lifted": ("The zone {title} is gone", "範囲「{title}」が消えた"),
    "simple_combat": ("Simple combat has no map to lay a zone on.", "簡易戦闘には、範囲を置くマップがありません。"),
    "simple_combat.hint": ("Name those who are in it: `effect all Darkness skill=-20`.", "`効果 全員 暗闇 技能=-20` のように、中にいる人を指定してください。"),
    "unknown": ("There is no zone called `{word}`.", "「{word}」という範囲はありません。"),
    "unknown.hint": ("On the map: {nearest}.", "マップ上の範囲：{nearest}"),
    "needs_squares": ("The zone {title} has no squares.", "範囲「{title}」のマスが指定されていません。"),
    "needs_squares.hint": ("Put them first: `zone C4:D6 {title:q} skill=-20`.", "`範囲 C4:D6 {title:q} 技能=-20` のように、マスを先に書いてください。"),
    "not_lasting": ("A zone cannot have `{key}`: it holds only what lasts while one stands in it.", "範囲に「{key}」は指定できません。指定できるのは、中にいる間だけ続く効果です。"),
    "not_lasting.hint": ("Use harm-each-round or heal-each-round. `hurt SQUARES DICE` harms once.", "継続ダメージ か 継続回復 を使ってください。1回だけのダメージは `負傷 マス ダイス` です。"),
    "off_with_keys": ("`off` takes no keys.", "「解除」にキーは付けられません。"),
    "off_with_keys.hint": ("To change the zone, write `zone {title:q} KEY=VALUE`.", "効果を変えるには `範囲 {title:q} キー=値` と書きます。"),
    "not_there": ("{title} covers none of those squares.", "そのマスに「{title}」はありません。"),
    "not_there.hint": ("`show` draws it, and `zone {title:q} off` lifts it all.", "位置は `表示` で確認できます。全体を消すには `範囲 {title:q} 解除` です。"),
    "still_inside": ("{who} is still in the zone {title}.", "{who}はまだ範囲「{title}」の中にいます。"),
    "still_inside.hint": ("Move them out of it, or lift it with `zone {title:q} off`.", "外へ移動させるか、`範囲 {title:q} 解除` で消してください。"),
}  # fmt: skip
