"""The headings of `why`."""

PHRASES = {
    "when": ("Round {round}, {time} UTC", "ラウンド{round}、{time} UTC"),
    "when_setting_up": ("Before the start, {time} UTC", "開始前、{time} UTC"),
    "against": ("against {target}: ", "目標値{target}に対して"),
    "damage": ("Damage to {who}", "{who}へのダメージ"),
    "lost": ("{amount} lost, HP {was} -> {hp}", "{amount}点、HP {was}→{hp}"),
    "consequences": ("By rule", "ルールによる結果"),
    "dice": ("Dice", "ダイス"),
    "keeper": ("KP", "KP"),
    "by.table": ("thrown at the table", "卓で振った出目"),
    "by.engine": ("rolled by Keeperlog", "Keeperlogが振った出目"),
    "ruling": ("Ruling", "KP裁定"),
    "mod": ("{mod} on the main check", "主な判定に{mod}"),
    "waived": ("Waived {rule}: {message}", "{rule}を適用せず：{message}"),
    "allowed": ("Allowed despite {rule}", "{rule}を適用しないと指定"),
    "reason": ("Reason: {why}", "理由：{why}"),
    "no_reason": ("No reason is recorded", "理由の記録なし"),
    "invited": ("Left to the keeper", "KP判断に委ねられた点"),
}  # fmt: skip
