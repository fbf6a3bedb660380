"""The words before a check's numbers, by its purpose."""

PHRASES = {
    "check": ("{who} rolls {skill}", "{who}の〈{skill}〉"),
    "hit": ("{who} rolls to hit", "{who}の命中判定"),
    "art": ("{who}'s {skill}, on the same roll", "同じ出目で{who}の〈{skill}〉"),
    "contest": ("{who} makes a contest", "{who}の抵抗ロール"),
    "shock": ("{who} rolls against shock", "{who}のショックロール"),
    "rush": ("{who} presses the rush", "{who}のラッシュ判定"),
    "sanity": ("{who} rolls sanity", "{who}の正気度ロール"),
    "balance": ("{who} rolls to stay up", "{who}の転倒判定"),
    "breath": ("{who} fights for breath", "{who}の窒息判定"),
    "stray": ("{who}'s miss may stray", "{who}の誤射判定"),
    "mount": ("{who} rolls to mount quickly", "{who}の騎乗判定"),
    "sheathe": ("{who} rolls to sheathe", "{who}の納刀判定"),
}  # fmt: skip
