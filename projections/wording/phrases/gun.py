"""Reloading and repair."""

PHRASES = {
    "nothing_to_reload": ("{who} has no gun at hand for that.", "{who}の手元に、装填する銃がありません。"),
    "nothing_to_reload.hint": ("`draw` one first. `show {who:q}` lists their belongings.", "先に `抜く` としてください。所持品は `表示 {who:q}` で確認できます。"),
    "nothing_to_repair": ("{who} has nothing jammed.", "{who}に故障した銃はありません。"),
    "nothing_to_repair.hint": ("For an empty gun, the line is `reload`.", "弾切れなら `リロード` です。"),
    "needs_a_mechanic": ("{who}'s {item} is past what a gun skill can clear.", "{who}の{item}は、射撃技能では直せない故障です。"),
    "needs_a_mechanic.hint": ("Use --with mechanical-repair.", "--技能 機械修理 としてください。"),
}  # fmt: skip
