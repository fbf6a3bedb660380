"""Crouching, sneaking and hiding."""

PHRASES = {
    "no_crouching": ("Simple combat has no crouching.", "簡易戦闘に「しゃがむ」はありません。"),
    "no_crouching.hint": ("Give its effect as a ruling, with --mod.", "必要なら --mod で修正を与えてください。"),
    "cannot_crouch": ("{who} is {condition}, and cannot crouch.", "{who}は「{condition}」の状態のため、しゃがめません。"),
    "cannot_crouch.hint": ("One crouches from standing, on foot.", "しゃがめるのは、自分の足で立っているときです。"),
    "not_crouching": ("{who} is not crouching.", "{who}はしゃがんでいません。"),
    "not_crouching.hint": ("From prone, the line is `stand`.", "転倒から起きるなら `立つ` です。"),
    "stays_down": ("{who} crouched as a light action, and ends the round crouched.", "{who}は軽行動でしゃがんだため、このラウンドはしゃがんだままです。"),
    "stays_down.hint": ("`rise` next round. After `crouch --main` one may rise at any time.", "次のラウンドに `身を起こす` としてください。`しゃがむ --main` ならいつでも起きられます。"),
    "sneak_and_taunt": ("{who} cannot sneak and taunt in one round.", "{who}は同じラウンドに忍び歩きと挑発の両方はできません。"),
    "sneak_and_taunt.hint": ("Wait for the next round.", "次のラウンドを待ってください。"),
    "already_sneaking": ("{who} has rolled to sneak in this round.", "{who}はこのラウンドの忍び歩きを判定済みです。"),
    "already_sneaking.hint": ("Go on with `move` or `attack`.", "続けて `移動` か `攻撃` をしてください。"),
    "too_far_to_sneak": ("{who} has moved {squares} squares, and can sneak only {most}.", "{who}はすでに{squares}マス移動していますが、忍び歩きで動けるのは{most}マスまでです。"),
    "too_far_to_sneak.hint": ("`undo` the move, and sneak first.", "移動を `取り消し` して、先に忍び歩きをしてください。"),
    "nothing_to_hide_behind": ("{who} is next to nothing to hide behind.", "{who}の隣には隠れられる障害物がありません。"),
    "nothing_to_hide_behind.hint": ("Use --to with a square beside a wall, a pillar or low terrain.", "--to で、壁・柱・低い障害物の隣のマスを指定してください。"),
    "small_hider": ("small", "小柄"),
    "small_hider.why": ("SIZ 9 or less", "SIZ9以下"),
    "large_hider": ("large", "大柄"),
    "large_hider.why": ("SIZ 17 or more", "SIZ17以上"),
}  # fmt: skip
