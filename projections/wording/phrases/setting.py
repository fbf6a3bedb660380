"""Keys and values that cannot be read."""

PHRASES = {
    "not_a_number": ("{key} needs a whole number, not `{value}`.", "{key} には整数が必要です（「{value}」は使えません）。"),
    "not_a_number.hint": ("Write it as {key}=10.", "{key}=10 のように書いてください。"),
    "not_adjustable": ("{key} cannot be changed with += or -= here.", "ここでは {key} に += や -= は使えません。"),
    "not_adjustable.hint": ("Give the value itself: {key}=VALUE.", "{key}=値 の形で指定してください。"),
    "out_of_range": ("{key} cannot be {value}.", "{key} を {value} にはできません。"),
    "out_of_range.hint": ("It runs from {low} to {high}.", "指定できるのは {low} から {high} までです。"),
    "not_yes_or_no": ("{key} is yes or no, not `{value}`.", "{key} は「はい」か「いいえ」で指定します（「{value}」は使えません）。"),
    "not_yes_or_no.hint": ("Write {key}=yes or {key}=no.", "{key}=はい または {key}=いいえ と書いてください。"),
    "not_a_choice": ("{key} cannot be `{value}`.", "{key} に「{value}」は指定できません。"),
    "not_a_choice.hint": ("Choose from: {choices}.", "選べるのは {choices} です。"),
    "not_dice": ("{key} needs dice or a number, not `{value}`.", "{key} にはダイスか数値が必要です（「{value}」は使えません）。"),
    "not_dice.hint": ("Write it as {key}=1D6+2 or {key}=3.", "{key}=1D6+2 や {key}=3 のように書いてください。"),
    "unknown_key": ("There is no key `{key}` here.", "ここでは「{key}」というキーは使えません。"),
    "unknown_key.hint": ("`help COMMAND` gives a command's keys. A combatant or an effect takes a new skill as skill:NAME=60.", "使えるキーは `ヘルプ コマンド` で確認できます。参加者や効果に新しい技能を書くときは 技能:名前=60 とします。"),
    "weapon_needs_damage": ("The new weapon {weapon} has no damage.", "新しい武器「{weapon}」にダメージがありません。"),
    "weapon_needs_damage.hint": ("Add damage=1D6, or start from another with --like.", "ダメージ=1D6 を加えるか、--原型 で元になる武器を指定してください。"),
    "bands_differ": ("The ranges of {weapon} must rise, and match its bands of damage in number.", "{weapon}の射程は短い順に並べ、ダメージと段階の数を合わせてください。"),
    "bands_differ.hint": ("Give one damage, or one for each range: damage=4D6/2D6 range=10/20.", "ダメージは1つ、または ダメージ=4D6/2D6 射程=10/20 のように射程ごとに指定します。"),
}  # fmt: skip
