"""What forbids a spell or an effect."""

PHRASES = {
    "takes_its_toll": ("{title} harms {who}", "「{title}」が{who}を蝕む"),
    "no_such_effect": ("No one named is under `{word}`.", "指定された対象に「{word}」の効果はかかっていません。"),
    "no_such_effect.hint": ("In force: {nearest}.", "かかっている効果：{nearest}"),
    "unknown_to_caster": ("{who} does not know {spell}.", "{who}は「{spell}」を習得していません。"),
    "unknown_to_caster.hint": ("`rule {who:q} spells=NAME,NAME` sets all that they know.", "習得している呪文は `裁定 {who:q} 呪文=名前,名前` で設定し直せます。"),
    "not_light": ("{who} cannot chant {spell}, or move, in a light action.", "{who}は軽行動で「{spell}」の詠唱や移動はできません。"),
    "not_light.hint": ("Leave out --light.", "--軽行動 を外してください。"),
    "second_norito": ("{who} has used this round's norito.", "{who}はこのラウンドの祝詞を使用済みです。"),
    "second_norito.hint": ("Wait for the next round.", "次のラウンドを待ってください。"),
    "unknown_target": ("{who} does not know that {target} is there.", "{who}は{target}の存在に気づいていません。"),
    "unknown_target.hint": ("Choose another target, or `reveal {target:q}` first.", "別の対象を選ぶか、先に `公開 {target:q}` としてください。"),
    "too_little_mp": ("{spell} costs {needed} MP, and {who} has {left}.", "「{spell}」にはMP{needed}が必要ですが、{who}の残りは{left}です。"),
    "too_little_mp.hint": ("Take another action.", "別の行動を選んでください。"),
}  # fmt: skip
