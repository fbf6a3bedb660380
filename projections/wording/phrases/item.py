"""Things that cannot be drawn, stowed or passed."""

PHRASES = {
    "not_carried": ("{who} has no `{word}`.", "{who}は「{word}」を持っていません。"),
    "not_carried.hint": ("`show {who:q}` lists their belongings.", "所持品は `表示 {who:q}` で見られます。"),
    "not_on_the_floor": ("No `{word}` lies on the floor.", "「{word}」は落ちていません。"),
    "not_on_the_floor.hint": ("On the floor: {nearest}.", "落ちている物：{nearest}"),
    "not_in_hand": ("{who}'s {item} is not in hand.", "{who}は{item}を手にしていません。"),
    "not_in_hand.hint": ("`draw {item:q}` takes it out.", "`抜く {item:q}` で取り出せます。"),
    "already_ready": ("{who} has {item} ready already.", "{who}の{item}はすでに使える状態です。"),
    "already_ready.hint": ("It needs no drawing: go on to use it.", "取り出さずにそのまま使えます。"),
    "hands_full": ("{who}'s hands are too full for {item}.", "{who}の手がふさがっていて、{item}を持てません。"),
    "hands_full.hint": ("`stow` or `drop` something first, or give it --in another place.", "先に何かを `しまう` か `落とす` とするか、--場所 で別の場所を指定してください。"),
    "no_room": ("{who} cannot carry {item} there ({place}).", "{who}は{item}をそこ（{place}）に装備できません。"),
    "no_room.hint": ("Choose another place with --in; the pack always has room.", "--場所 で別の場所を選んでください。荷物には必ず入ります。"),
    "light_and_moving": ("This is a light action for {who}, and has no move in it.", "これは{who}にとって軽行動なので、移動は含められません。"),
    "light_and_moving.hint": ("Leave out --from, and move with the main action.", "--移動 を外し、移動は主行動で行ってください。"),
    "natural": ("{item} is part of {who}.", "{item}は{who}の体の一部です。"),
    "natural.hint": ("To take it away: `rule {who:q} loses={item:q}`.", "失わせるなら `裁定 {who:q} 失う物={item:q}` です。"),
    "out_of_reach": ("{item} lies at {square}, out of {who}'s reach.", "{item}は{square}にあり、{who}の手が届きません。"),
    "out_of_reach.hint": ("Move to it with --from auto.", "--移動 自動 で近づけます。"),
    "too_far_to_toss": ("That is {squares} squares, and {who} can throw it {range}.", "距離は{squares}マスですが、{who}が投げて届くのは{range}マスまでです。"),
    "too_far_to_toss.hint": ("Move closer with --from SQUARE.", "--移動 マス で近づいてください。"),
}  # fmt: skip
