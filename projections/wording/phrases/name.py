"""Names that match nothing, or several things."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "ambiguous": ("`{word}` could be any of: {choices}.", "「{word}」に当てはまるものが複数あります：{choices}"),
    "ambiguous.hint": ("Type more of the name.", "名前をもう少し長く入力してください。"),
    "unknown_combatant": ("No one is called `{word}`.", "「{word}」という名前の参加者はいません。"),
    "unknown_combatant.hint": ("Did you mean: {nearest}? `show` lists everyone.", "もしかして：{nearest}（一覧は `表示`）"),
    "unknown_weapon": ("There is no weapon `{word}`.", "「{word}」という武器はありません。"),
    "unknown_weapon.hint": ("Did you mean: {nearest}? `weapon NAME damage=1D6` defines a new one.", "もしかして：{nearest}（新しい武器は `武器 名前 damage=1D6` で定義します）"),
    "unknown_spell": ("There is no spell or effect `{word}`.", "「{word}」という呪文・効果はありません。"),
    "unknown_spell.hint": ("Did you mean: {nearest}? `spell NAME KEY=VALUE` defines a new one.", "もしかして：{nearest}（新しい呪文は `呪文 名前 キー=値` で定義します）"),
    "too_long": ("That is longer than {limit} characters.", "{limit}文字を超えています。"),
    "too_long.hint": ("Shorten it.", "短くしてください。"),
    "control_character": ("The text holds the control character {code}.", "制御文字 {code} が含まれています。"),
    "control_character.hint": ("Type it again without it; pasting can bring these along.", "貼り付けで紛れ込むことがあります。取り除いて入力し直してください。"),
    "unusable": ("`{word}` cannot be a name.", "「{word}」は名前に使えません。"),
    "unusable.hint": ("A name is not empty, has no comma or `=`, and does not begin with `-`.", "名前は1文字以上で、カンマと `=` を含まず、`-` 以外で始めてください。"),
    "unknown_rule": ("There is no rule `{word}`.", "「{word}」というルールはありません。"),
    "unknown_rule.hint": ("Did you mean: {nearest}? `rules` lists them all.", "もしかして：{nearest}（一覧は `ルール`）"),
    "unknown_creature": ("There is no creature `{word}`.", "「{word}」というクリーチャーはいません。"),
    "unknown_creature.hint": ("Did you mean: {nearest}? A rule file can define more.", "もしかして：{nearest}（ルールファイルで追加できます）"),
    "unknown_skill": ("There is no skill `{word}` to use here.", "ここで使える「{word}」という技能はありません。"),
    "unknown_skill.hint": ("Did you mean: {nearest}? `rule NAME skill:SKILL=60` gives someone a new one.", "もしかして：{nearest}（新しい技能は `裁定 名前 skill:技能名=60` で追加します）"),
    "unknown_item": ("There is no item `{word}`.", "「{word}」という品物はありません。"),
    "unknown_item.hint": ("Did you mean: {nearest}? `weapon` and `spell` define new ones.", "もしかして：{nearest}（新しい物は `武器` や `呪文` で定義します）"),
    "not_a_multiple": ("`{word}` is not a multiple of a characteristic.", "「{word}」は能力値の倍数として読めません。"),
    "not_a_multiple.hint": ("Write such as dex*5.", "dex*5 のように書いてください。"),
}  # fmt: skip
