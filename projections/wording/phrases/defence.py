"""What a dodge and a parry share."""

PHRASES = {
    "crouching": ("crouching", "しゃがみ"),
    "rushed": ("rushed", "ラッシュ後"),
    "rushed.why": ("made a rush this round", "このラウンドにラッシュを行った"),
    "exposed": ("feint read", "見切られた"),
    "exposed.why": ("a feint was seen through this round", "このラウンドにフェイントを見切られた"),
    "surprised": ("{who} is taken by surprise, and cannot defend.", "{who}は不意を打たれ、回避も受け流しもできません。"),
    "surprised.hint": ("Answer with `take`, or have an ally `cover`.", "`受ける` か、味方の `かばう` で対応してください。"),
    "sure_hit": ("This critical is a sure hit: {who} can neither dodge nor parry it.", "このクリティカルは必中です。{who}は回避も受け流しもできません。"),
    "sure_hit.hint": ("Answer with `take`.", "`受ける` で対応してください。"),
}  # fmt: skip
