"""The small words that join a check's numbers."""

PHRASES = {
    "term": ("{change} ({reason})", "{change}（{reason}）"),
    "at_most": ("max {value}", "上限{value}"),
    "colon": (": ", "："),
    "target": ("{target}, ", "{target}、"),
    "rolled": ("rolled {roll}, ", "出目 {roll}、"),
    "again": ("; {roll}, ", "／出目 {roll}、"),
    "no_roll": ("no roll, ", "ロールなしで"),
}  # fmt: skip
