"""Answers given when another is awaited, or none."""

PHRASES = {
    "nothing_waits": ("No hit is waiting for an answer.", "対応を待っている命中はありません。"),
    "nothing_waits.hint": ("A miss needs no answer. `show` says whose turn it is.", "外れた攻撃には対応は要りません。手番は `表示` で確認できます。"),
    "damage_awaited": ("The hit has landed, and waits for {who}'s damage.", "攻撃はすでに命中し、{who}のダメージ申告を待っています。"),
    "damage_awaited.hint": ("Give it with `damage TOTAL`.", "`ダメージ 合計値` で入力してください。"),
    "not_theirs": ("That is for {who} to give.", "それを入力するのは{who}です。"),
    "not_theirs.hint": ("Leave out --by. To step in for someone, use `cover --by NAME`.", "--行動者 を外してください。身代わりになるなら `かばう --行動者 名前` です。"),
    "no_damage_awaited": ("No hit is waiting for its damage.", "ダメージの申告を待っている命中はありません。"),
    "no_damage_awaited.hint": ("For harm with no attack roll, use `hurt NAME DICE`.", "命中判定のないダメージは `負傷 名前 ダイス` で与えます。"),
    "totals_differ": ("Totals needed: {needed}; given: {given}.", "必要な合計値は{needed}個ですが、{given}個入力されています。"),
    "totals_differ.hint": ("Give one total for each hit, with spaces between.", "命中1回につき1つ、空白で区切って入力してください。"),
    "not_given": ("The {answer} given beforehand is not played [{rule}]: {why}", "先に指定した「{answer}」は行いません [{rule}]：{why}"),
    "choice_awaited": ("The hit is a critical, and waits for {who}'s choice.", "クリティカルの効果を{who}が選ぶのを待っています。"),
    "choice_awaited.hint": ("Give it with `choose sure` or `choose damage`.", "`選ぶ 必中` か `選ぶ ダメージ増加` で入力してください。"),
    "no_choice_awaited": ("No critical is waiting for a choice.", "効果の選択を待っているクリティカルはありません。"),
    "no_choice_awaited.hint": ("An attacker chooses after a critical, under `critical-hit=choice`.", "選べるのは、`クリティカル効果=選択制` の卓で攻撃がクリティカルになったときです。"),
    "chosen.sure": ("{who} chooses a sure hit", "{who}は必中を選択"),
    "chosen.damage": ("{who} chooses more damage", "{who}はダメージ増加を選択"),
    "boon.sure": ("a sure hit", "必中"),
    "boon.damage": ("more damage", "ダメージ増加"),
}  # fmt: skip
