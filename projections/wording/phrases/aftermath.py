"""Between fights: rest and growth (AFTER-1 to AFTER-3)."""

PHRASES = {
    "insane": ("{who} arrives still insane", "{who}は不定の狂気のまま参加する"),
    "dying_rest": ("{who} is dying, and would not last a rest.", "{who}は瀕死のため、休息できません。"),
    "dying_rest.hint": ("Bring them to 1 HP first, with `heal` or `restore`.", "先に `回復` か `補充` でHPを1以上にしてください。"),
    "not_a_pool": ("`restore` gives back HP, MP or SAN, and not `{key}`.", "`補充` で戻せるのはHP、MP、SANだけで、「{key}」は戻せません。"),
    "not_a_pool.hint": ("`rule` changes any other value.", "ほかの値は `裁定` で変更します。"),
    "not_a_gain": ("`restore` only adds to {key}.", "`補充` で {key} を減らすことはできません。"),
    "not_a_gain.hint": ("To take points away: rule NAME {key}-=N", "減らすには 裁定 名前 {key}-=数 と書いてください。"),
    "rested": ("{who} rests for {days:#day}", "{who}は{days}日間休息する"),
    "nursed": ("{who} rests for {days:#day}, under care", "{who}は看護を受けて{days}日間休息する"),
    "nothing_earned": ("{who} has earned no growth check", "{who}には成長判定できる技能がない"),
    "grew": ("{who}'s {skill} grows: rolled {roll}, {was} → {value}", "{who}の〈{skill}〉が成長：出目 {roll}、{was}→{value}"),
    "stayed": ("{who}'s {skill} stays at {was}: rolled {roll}", "{who}の〈{skill}〉は{was}のまま：出目 {roll}"),
}  # fmt: skip
