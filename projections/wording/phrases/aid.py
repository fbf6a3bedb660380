"""Healing, helping up and carrying."""

PHRASES = {
    "dead": ("{target} is dead.", "{target}は死亡しています。"),
    "dead.hint": ("Only a ruling undoes that: `rule {target:q} hp=1`.", "覆すならKP裁定です：`裁定 {target:q} HP=1`"),
    "too_far": ("{target} is {squares} squares away, and {who} can move and heal within {most}.", "{target}までは{squares}マスですが、{who}が移動して治療できるのは{most}マスまでです。"),
    "too_far.hint": ("`move` now, and heal next round.", "今は `移動` して、次のラウンドに治療してください。"),
    "not_prone": ("{who} is not prone.", "{who}は転倒していません。"),
    "not_prone.hint": ("`show` lists everyone's conditions. From a crouch, the line is `rise`.", "状態は `表示` で確認できます。しゃがみから戻るなら `身を起こす` です。"),
    "cannot_be_lifted": ("{who} cannot lift {target}.", "{who}は{target}をかつげません。"),
    "cannot_be_lifted.hint": ("It takes two, neither of them carrying, carried or mounted.", "どちらかが、かついでいる・かつがれている・騎乗中のときはできません。"),
    "too_large": ("{target}'s SIZ is more than 10 above {who}'s.", "{target}のSIZは{who}より11以上大きく、かつげません。"),
    "too_large.hint": ("Someone larger can try.", "もっと体格の大きい人なら試せます。"),
    "carries_nobody": ("{who} is carrying no one.", "{who}は誰もかついでいません。"),
    "carries_nobody.hint": ("To let go of a thing, use `drop ITEM`.", "物を手放すなら `落とす 品物` です。"),
    "needs_a_square": ("The line does not say where to put them down.", "降ろす場所が指定されていません。"),
    "needs_a_square.hint": ("Name a free square, such as `put-down C4`.", "`降ろす C4` のように、空いているマスを指定してください。"),
    "nothing_untreated": ("{target} has no wound that has not been treated.", "{target}には、まだ手当てしていない傷がありません。"),
    "nothing_untreated.hint": ("At this table each wound is treated once (`aid=each-wound`).", "この卓では、手当ては傷一つにつき一度です（`手当の対象=傷ごと`）。"),
    "wound_treated": ("{who}'s wound of {cost} HP is treated, and can give back no more than that", "{who}の{cost}点の傷を手当て（回復はその点数まで）"),
}  # fmt: skip
