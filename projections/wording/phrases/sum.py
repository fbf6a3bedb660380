"""The small words that join a check's numbers."""

PHRASES = {
    "term": ("{change} ({reason})", "{change}（{reason}）"),
    "at_most": ("max {value}", "上限{value}"),
    "colon": (": ", "："),
    "target": ("{target}, ", "{target}、"),
    "rolled": ("rolled {roll}, ", "出目 {roll}、"),
    "again": ("; {roll}, ", "／出目 {roll}、"),
    "no_roll": ("no roll, ", "自動"),
    "times": ("x{times}", "×{times}"),
    "strays": ("it strays", "誤射"),
    "flies_wide": ("it hits no one", "誰にも当たらず"),
}  # fmt: skip
