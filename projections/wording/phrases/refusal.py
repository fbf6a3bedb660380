"""What surrounds any refusal."""

PHRASES = {
    "advice": ("Hint: {hint}", "ヒント：{hint}"),
    "or_allow": ("{hint} Or rule it with --allow {rule}.", "{hint}KP裁定で認めるなら --許可 {rule} を付けます。"),
    "by_rule": ("A rule does not allow that.", "ルール上、それはできません。"),
    "by_rule.hint": ("Ask the keeper.", "KPに確認してください。"),
}  # fmt: skip
