"""Sanity, and lasting madness (SAN-1 to SAN-3)."""

PHRASES = {
    "no_loss": ("A sanity roll needs a loss, or something that is seen.", "正気度ロールには、喪失の値か目撃したものの指定が必要です。"),
    "no_loss.hint": ("sanity party 0/1D6, or sanity party --sees CREATURE", "正気度 味方 0/1D6、または 正気度 味方 --目撃 クリーチャー"),
    "harmless": ("{who} has no sanity loss.", "{who}には正気度喪失が設定されていません。"),
    "harmless.hint": ("Give it one: rule {who:q} san-loss=0/1D6", "裁定 {who:q} 正気度喪失=0/1D6 のように設定してください。"),
    "harmless_kind": ("The creature {who} has no sanity loss.", "クリーチャー「{who}」には正気度喪失が設定されていません。"),
    "harmless_kind.hint": ("State it: sanity party 0/1D6 --sees {who:q}", "正気度 味方 0/1D6 --目撃 {who:q} のように指定してください。"),
    "sees_nothing": ("{who} is in no state to see it, and makes no roll", "{who}は意識がないため、判定しない"),
    "least": ("A critical: {who} loses the least that the dice allow", "クリティカル：{who}の喪失は最小値"),
    "most": ("A fumble: {who} loses the most that the dice allow", "ファンブル：{who}の喪失は最大値"),
    "inured": ("{who} is growing used to such creatures, and loses {loss} instead of {rolled}", "{who}はこの種の恐怖に慣れ、喪失は{rolled}ではなく{loss}"),
    "at_most": ("No gain takes {who}'s SAN above {most}", "{who}のSANは{most}を超えて回復しない"),
    "broken": ("{who} has lost {lost} of {rested} SAN without a rest: indefinite madness, for {days} days", "{who}のSAN喪失が合計{lost}になり、{rested}の5分の1に達した。狂気は{days}日間続く"),
    "gone": ("{who}'s madness is permanent", "{who}はSANをすべて失った。この狂気はもう治らない（永久的狂気）"),
    "insight": ("In that madness {who} learns {gain} of Cthulhu Mythos", "{who}は狂気の中で〈クトゥルフ神話〉を{gain}%得る"),
    "symptom": ("{who}'s madness takes this form: {symptom}", "{who}の狂気の症状：{symptom}"),
    "not_mad": ("{who} is not mad, and so can have no symptom.", "{who}は狂気に陥っていないため、症状を設定できません。"),
    "not_mad.hint": ("rule {who:q} insane=yes symptom=TEXT, or confused=yes", "裁定 {who:q} 不定の狂気=はい 症状=内容（一時的なら 混乱=はい）"),
    "days_left": ("{days:#day} left", "残り{days}日"),
    "for_good": ("permanent", "永久的"),
}  # fmt: skip
