"""The `play` prompt."""

_AGAIN = (
    "Enter alone lets Keeperlog roll, and Ctrl-C cancels the line.",
    "Enter だけなら自動で振ります。Ctrl-C でこの行動を取りやめます。",
)

PHRASES = {
    "welcome": ("Tab completes. `options` and `help` show what can be done. Ctrl-D leaves.", "Tab で補完、`選択肢` で今できること、`ヘルプ` で使い方。Ctrl-D で抜けます。"),
    "no_combat": ("No combat yet: `new TITLE` makes one", "戦闘はまだありません。`新規 タイトル` で作成します"),
    "quit": ("Leave the prompt. Every line is already saved.", "対話モードを抜けます。入力した内容はすべて保存済みです。"),
    "separator": (", ", "・"),
    "squares": ("{count} to walk", "{count}マス移動"),
    "elsewhere": ("Played elsewhere:", "別の画面からの入力："),
    "overtaken": ("Someone else played first, so nothing was written. Send it again if it still holds.", "別の画面からの入力が先に入ったため、記録していません。状況を確認して、もう一度入力してください。"),
    "cancelled": ("Cancelled. Nothing was written.", "取りやめました。何も記録していません。"),
    "paste_sheet": ("Paste the character sheet, then press Enter", "キャラクターシートを貼り付けて、Enter を押してください"),
    "parry_with": ("parry ({means})", "受け流し（{means}）"),
    "cover": ("{who} covers {ward}", "{who}が{ward}をかばう"),
    "cover_with": ("{who} covers {ward} ({means})", "{who}が{ward}をかばう（{means}）"),
    "leap": ("{who} leaps to {ward}", "{who}が{ward}へ飛び込む"),
    "check": ("{who} rolls: {what}, target {target}", "{who}のロール：{what}（目標値 {target}）"),
    "throw": ("{who} rolls: {what}", "{who}のロール：{what}"),
    "how_to_answer": ("Type the roll, paste BCDice's result, or press Enter to let Keeperlog roll.", "出目を入力するか、ダイスボットの結果を貼り付けてください。Enter だけなら自動で振ります。"),
    "how_to_answer_each": ("Type each face, paste BCDice's result, or press Enter to let Keeperlog roll.", "出目を1個ずつ並べるか、ダイスボットの結果を貼り付けてください。Enter だけなら自動で振ります。"),
    "all_at_once": ("All {shots} shots may be given at once, as from {shots}B100<={target}.", "{shots}B100<={target} などで、{shots}発分をまとめて入力することもできます。"),
    "how_to_total": ("(the total, BCDice's result, or Enter to let Keeperlog roll)", "（合計値かダイスボットの結果を入力。Enter だけなら自動）"),
    "not_a_roll": ("“{word}” is neither a roll nor a result from BCDice.", "「{word}」は出目としても、ダイスボットの結果としても読めません。"),
    "not_a_roll.hint": _AGAIN,
    "face_count": ("Faces needed: {needed}; given: {given}.", "必要な出目は{needed}個ですが、{given}個入力されています。"),
    "face_count.hint": ("Give one face for each die, with spaces between.", "ダイス1個ごとの出目を、空白で区切って入力してください。"),
    "no_such_face": ("A die of {sides} sides has no face {face}.", "{sides}面ダイスで {face} は出ません。"),
    "no_such_face.hint": _AGAIN,
    "not_an_answer": ("That does not answer the hit.", "命中への対応を選んでください。"),
    "not_an_answer.hint": ("Press a number, or type a line such as `dodge --roll 42`. Ctrl-C changes nothing.", "数字キーを押すか、`回避 --roll 42` のように入力します。Ctrl-C なら何も変更しません。"),
    "not_a_way": ("That is not one of the choices.", "その選択肢はありません。"),
    "not_a_way.hint": ("Press one of {keys}.", "{keys} のどれかを押してください。"),
}  # fmt: skip
