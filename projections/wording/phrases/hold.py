"""What a grappler cannot do."""

PHRASES = {
    "holds_nobody": ("{who} is holding no one.", "{who}は誰にも組み付いていません。"),
    "holds_nobody.hint": ("Take hold first: `attack TARGET --with grapple`.", "先に `攻撃 対象 --武器 組み付き` で組み付いてください。"),
    "not_held": ("{who} is not held.", "{who}は組み付かれていません。"),
    "not_held.hint": ("To leave the combat, use `flee`.", "戦闘から逃げるなら `逃亡` です。"),
    "only_shift_takes_a_square": ("`hold shift` takes a square, and no other hold does.", "マスを指定するのは `組み技 引きずる` だけで、その場合は必須です。"),
    "only_shift_takes_a_square.hint": ("Write `hold shift C4`, or such as `hold pin` alone.", "`組み技 引きずる C4`、または `組み技 押さえ込み` のように書きます。"),
    "not_beside": ("{square} is not next to {who}.", "{square}は{who}に隣接していません。"),
    "not_beside.hint": ("Choose a free square that shares a side.", "前後左右の空いているマスを選んでください。"),
    "nothing_to_take": ("{who} has nothing in hand.", "{who}は何も手にしていません。"),
    "nothing_to_take.hint": ("Try `hold pin` or `hold hurt`.", "`組み技 押さえ込み` や `組み技 痛めつける` を選べます。"),
}  # fmt: skip
