"""What forbids a melee attack."""

PHRASES = {
    "aiming": ("{who} is aiming, and can only shoot or throw.", "{who}は狙っているため、射撃か投擲しかできません。"),
    "aiming.hint": ("Until anyone acts, `declare {who:q} none` withdraws it.", "誰も行動していなければ `宣言 {who:q} なし` で取り消せます。"),
    "out_of_reach": ("{target} is {squares} squares from {who}; melee reaches 1, and no diagonal.", "{target}は{who}から{squares}マス離れています。近接攻撃が届くのは前後左右の1マスだけです。"),
    "out_of_reach.hint": ("Move in with --from SQUARE, --from auto or --from behind.", "--移動 マス、--移動 自動、--移動 背後 で近づけます。"),
    "above_a_pillar": ("{who} is above a pillar, out of melee reach.", "{who}は柱の上空にいるため、近接攻撃が届きません。"),
    "above_a_pillar.hint": ("Move with --from SQUARE.", "--移動 マス で移動してください。"),
    "not_a_gun": ("{weapon} does not fire.", "{weapon}は射撃武器ではありません。"),
    "not_a_gun.hint": ("Leave out --shots, --burst and --reload, or name a gun after --with.", "--発射数、--連射、--リロード を外すか、--武器 で銃を指定してください。"),
    "second_target": ("An all-out second blow goes to someone else only if an unarmed first blow felled its target.", "全力攻撃の2撃目で対象を変えられるのは、素手の1撃目で相手を倒したときだけです。"),
    "second_target.hint": ("Attack the same target, or `pass`.", "同じ対象を攻撃するか、`パス` してください。"),
    "second_target_behind": ("The second blow cannot go to {target}, who is behind {who}.", "{target}は{who}の背後にいるため、2撃目の対象にできません。"),
    "second_target_behind.hint": ("Choose an enemy in front or to the side, or `pass`.", "正面か左右の敵を選ぶか、`パス` してください。"),
    "not_two_knives": ("Fighting with two takes two short blades of at most 1D6.", "二刀流には、ダメージ1D6以下の短い刃物が2本必要です。"),
    "not_two_knives.hint": ("Leave out --dual.", "--二刀流 を外してください。"),
    "unskilled_with_two": ("{who} needs a skill of 60 to fight with two knives.", "{who}が二刀流で戦うには、技能値60が必要です。"),
    "unskilled_with_two.hint": ("Leave out --dual, and `drop` one to end the penalty.", "--二刀流 を外してください。1本 `落とす` とペナルティもなくなります。"),
    "too_weak_for_two": ("{who} needs STR {needed} to fight with these two.", "{who}がこの2本で戦うには、STR{needed}が必要です。"),
    "too_weak_for_two.hint": ("Leave out --dual, and `drop` one to end the penalty.", "--二刀流 を外してください。1本 `落とす` とペナルティもなくなります。"),
    "said_to_be_far": ("{target} is {squares} m from {who}, and melee reaches 1 m.", "{target}は{who}から{squares}m離れています。近接攻撃が届くのは1mです。"),
    "said_to_be_far.hint": ("Leave out --distance. If they close in first, say how far with --moved.", "--距離 を外してください。近づいてから攻撃するなら、その距離を --移動距離 で指定します。"),
}  # fmt: skip
