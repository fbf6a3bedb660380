"""Dice commands that cannot be rolled."""

from keeperlog.projections.wording import Phrases

_EXAMPLES = (
    "Write it as for BCDice: CCB<=60, 2D6+3, 3B100<=70, RESB(12-10) or choice[a,b]. Put a space before a comment.",
    "BCDice と同じ書式で入力してください（CCB<=60、2D6+3、3B100<=70、RESB(12-10)、choice[a,b] など）。コメントの前には空白を入れます。",
)

PHRASES: Phrases = {
    "empty": ("There is nothing to roll.", "ダイスコマンドがありません。"),
    "empty.hint": _EXAMPLES,
    "malformed": (
        "The dice command {text} cannot be read from {rest} on.",
        "ダイスコマンド {text} の「{rest}」の部分が読み取れません。",
    ),
    "malformed.hint": _EXAMPLES,
    "unfinished": ("The dice command {text} is unfinished.", "ダイスコマンド {text} が途中で終わっています。"),
    "unfinished.hint": ("Add the missing number or closing bracket.", "足りない数値か閉じかっこを補ってください。"),
    "unsupported": (
        "{text} is a BCDice command that Keeperlog does not roll.",
        "{text} は Keeperlog が対応していない BCDice のコマンドです。",
    ),
    "unsupported.hint": (
        "xRy, xUy, D66 and C(…) are left out. For D66, roll 2B6.",
        "xRy・xUy・D66・C(…) には対応していません。D66 の代わりには 2B6 が使えます。",
    ),
    "no_dice": ("{text} has no dice in it.", "{text} にはダイスが含まれていません。"),
    "no_dice.hint": _EXAMPLES,
    "dice_misplaced": (
        "{text} has dice where a plain number must be.",
        "{text} は、数値を書く場所にダイスがあります。",
    ),
    "dice_misplaced.hint": (
        "Roll a target, or a number of dice or sides, on a line of its own first.",
        "目標値やダイスの個数・面数は、先に別の行で振ってください。",
    ),
    "no_such_die": ("{text} asks for dice that cannot be rolled.", "{text} のダイスは振れません。"),
    "no_such_die.hint": (
        "Roll at least one die, of at least one side, and keep or drop no negative number.",
        "個数と面数は 1 以上、残す数と除く数は 0 以上にしてください。",
    ),
    "division_by_zero": ("{text} divides by zero.", "{text} は 0 で割る計算になります。"),
    "division_by_zero.hint": ("Use a divisor that cannot come to 0.", "割る数が 0 にならない式にしてください。"),
    "too_many_dice": ("One command rolls at most {limit} dice.", "1 つのコマンドで振れるダイスは {limit} 個までです。"),
    "too_many_dice.hint": ("Split it into several rolls.", "何回かに分けて振ってください。"),
    "too_many_sides": ("A die has at most {limit} sides.", "ダイスの面数は {limit} までです。"),
    "too_many_sides.hint": ("Check the number after the D.", "D のあとの数値を確かめてください。"),
    "too_many_digits": (
        "A number in a dice command has at most {limit} digits.",
        "ダイスコマンドの数値は {limit} 桁までです。",
    ),
    "too_many_digits.hint": ("Look for a missing sign or space.", "記号や空白が抜けていないか確かめてください。"),
    "too_deep": ("Brackets go at most {limit} deep.", "かっこの入れ子は {limit} 段までです。"),
    "too_deep.hint": ("Work out the inner ones first.", "内側のかっこを先に計算してください。"),
    "too_long": (
        "The dice command is longer than {limit} characters.",
        "ダイスコマンドが {limit} 文字を超えています。",
    ),
    "too_long.hint": ("Split it into several rolls.", "何回かに分けて振ってください。"),
    "repeat_count": ("A command is repeated from 1 to {limit} times.", "繰り返しの回数は 1 から {limit} までです。"),
    "repeat_count.hint": ("For example: x3 CCB<=60", "例: x3 CCB<=60"),
    "repeat_twice": ("A repeat cannot be repeated.", "繰り返しを重ねることはできません。"),
    "repeat_twice.hint": ("Multiply the counts: x6 for x2 x3.", "x2 x3 なら x6 のように、回数をまとめてください。"),
    "unclosed": ("The list of choices has no closing {closer}.", "choice の項目が {closer} で閉じられていません。"),
    "unclosed.hint": ("For example: choice[left,right]", "例: choice[右,左]"),
    "too_few_items": (
        "A choice draws at least one of two or more items, and no more than there are.",
        "choice には 2 つ以上の項目が必要で、選ぶ数は 1 から項目数までです。",
    ),
    "too_few_items.hint": (
        "For example: choice[left,right], choice2[a,b,c] or choice[1-6]",
        "例: choice[右,左]、choice2[a,b,c]、choice[1-6]",
    ),
    "too_many_items": ("A choice has at most {limit} items.", "choice の項目は {limit} 個までです。"),
    "too_many_items.hint": (
        "For a large number, roll a die such as 1D1000.",
        "大きな数から選ぶには 1D1000 のようにダイスを振ってください。",
    ),
    "face_count": (
        "This command rolls {needed} dice, and {given} faces were given.",
        "このコマンドのダイスは {needed} 個ですが、出目が {given} 個指定されています。",
    ),
    "face_count.hint": (
        "Give one face for each die, in order.",
        "ダイス 1 個につき 1 つの出目を、順に指定してください。",
    ),
    "no_such_face": ("A D{sides} cannot show {face}.", "D{sides} で {face} は出ません。"),
    "no_such_face.hint": (
        "Give each die's own face, not their total.",
        "合計ではなく、ダイスごとの出目を指定してください。",
    ),
}
