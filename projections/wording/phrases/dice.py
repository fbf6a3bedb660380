"""Dice that cannot be rolled."""

PHRASES = {
    "not_a_formula": ("`{text}` is not dice.", "「{text}」はダイスの式として読めません。"),
    "not_a_formula.hint": ("Write a sum of dice and numbers, such as 2D6+4.", "2D6+4 のように、ダイスと数値の足し引きで書いてください。"),
    "too_large": ("`{text}` is too large to roll.", "「{text}」は大きすぎて振れません。"),
    "too_large.hint": ("Use at most {dice} dice of at most {sides} sides.", "ダイスは{dice}個、{sides}面までです。"),
    "no_such_face": ("{face} is no face of the D{sides} rolled for {purpose}.", "{purpose}のD{sides}に{face}の目はありません。"),
    "no_such_face.hint": ("Give each die's own face, from 1 to {sides}, with commas between.", "ダイス1個ごとの出目（1～{sides}）を、カンマで区切って指定してください。"),
    "unknown_purpose": ("No dice are rolled for `{word}`.", "「{word}」というダイスの用途はありません。"),
    "unknown_purpose.hint": ("Write such as --roll hit=42.", "--出目 命中=42 のように書きます。"),
    "not_a_loss": ("`{text}` is not a loss of sanity.", "「{text}」は正気度喪失の書き方になっていません。"),
    "not_a_loss.hint": ("Give the loss on a success and on a failure, such as 1/1D6.", "1/1D6 のように、成功時／失敗時の減少量を書いてください。"),
    "faces": ("{purpose} die {faces}", "{purpose}の出目{faces}"),
    "bare_faces": ("die {faces}", "出目{faces}"),
    "held": ("Kept for the answer: {dice}", "対応のために保留：{dice}"),
    "partly_given": ("Of {dice}, the table gave only {given}, and Keeperlog rolled {rolled}. Give each die's face, with commas between", "{dice}のうち卓の出目は{given}だけなので、残りは自動で振った（{rolled}）。出目は1個ずつカンマで区切る"),
    "unused": ("Not used: {what}", "使われなかった指定：{what}"),
    "unused_mod": ("modifier {mod} (no check took it)", "修正{mod}（対象となる判定なし）"),
}  # fmt: skip
