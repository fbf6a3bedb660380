"""Declarations that cannot be made."""

PHRASES = {
    "needs_another": ("`declare NAME {what}` needs another combatant after it.", "`宣言 名前 {what}` の後には、相手の名前が必要です。"),
    "needs_another.hint": ("Name the ally to cover, or the enemy to parry.", "かばう味方、または受け流す敵を指定してください。"),
    "names_nobody": ("`{what}` takes no name after it.", "`{what}` の後に名前は付けません。"),
    "names_nobody.hint": ("Write `declare NAME {what}`, with commas between several names.", "`宣言 名前 {what}` と書きます。複数人ならカンマで区切ります。"),
    "too_late": ("Someone has acted, so it is too late for {who} to change a declaration.", "すでに行動が始まっているため、{who}の宣言は変更できません。"),
    "too_late.hint": ("Declare after `next`, or put a forgotten one in with `insert ENTRY LINE`.", "宣言は `次` の直後に行います。入力し忘れなら `挿入 エントリ 行` で足せます。"),
    "one_stance": ("{who} has declared {stance} already.", "{who}はすでに「{stance}」を宣言しています。"),
    "one_stance.hint": ("Withdraw it first: `declare {who:q} none`.", "先に `宣言 {who:q} なし` で取り消してください。"),
    "cover_excludes_parry": ("{who} has declared a parry, and cover excludes every other declaration.", "{who}は受け流しを宣言済みです。かばう宣言はほかの宣言と併用できません。"),
    "cover_excludes_parry.hint": ("Withdraw it first: `declare {who:q} none`.", "先に `宣言 {who:q} なし` で取り消してください。"),
    "stances_first": ("All-out stances and aim come before parries, and {other} has declared a parry.", "全力・狙うの宣言は受け流しの宣言より先です。{other}が受け流しを宣言済みです。"),
    "stances_first.hint": ("Withdraw it with `declare {other:q} none`, declare the stance, then the parry again.", "`宣言 {other:q} なし` でいったん取り消し、順番に宣言し直してください。"),
    "not_an_ally": ("{target} is not on {who}'s side.", "{target}は{who}の味方ではありません。"),
    "not_an_ally.hint": ("Name an ally.", "味方を指定してください。"),
}  # fmt: skip
