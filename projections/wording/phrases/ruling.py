"""Rulings that cannot be made."""

PHRASES = {
    "says_nothing": ("The ruling changes nothing.", "裁定の内容がありません。"),
    "says_nothing.hint": ("Add KEY=VALUE, such as hp-=3 or prone=yes. For words alone, use `note`.", "HP-=3 や 転倒=はい のように キー=値 を付けてください。記録だけなら `メモ` です。"),
    "takes_no_hold": ("{who} cannot be {condition}: that takes hold only on the living and near-human.", "{condition}は生きている人間に近い相手にしか効かず、{who}には効きません。"),
    "takes_no_hold.hint": ("Choose another condition.", "別の状態を選んでください。"),
    "removed": ("{who} has been removed from the fight.", "{who}は戦闘から除外されています。"),
    "removed.hint": ("`rule {who:q} removed=no` brings them back.", "`裁定 {who:q} 除外=いいえ` で戻せます。"),
}  # fmt: skip
