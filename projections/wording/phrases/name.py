"""Names that match nothing, or several things."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "ambiguous": ("`{word}` could be any of: {choices}.", "「{word}」に当てはまるものが複数あります：{choices}"),
    "ambiguous.hint": ("Type more of the name.", "名前をもう少し長く入力してください。"),
    "unknown_combatant": ("No one is called `{word}`.", "「{word}」という名前の参加者はいません。"),
    "unknown_combatant.hint": ("Did you mean: {nearest}? `show` lists everyone.", "もしかして：{nearest}（一覧は `show`）"),
    "unknown_weapon": ("There is no weapon `{word}`.", "「{word}」という武器はありません。"),
    "unknown_weapon.hint": ("Did you mean: {nearest}? `weapon NAME damage=1D6` defines a new one.", "もしかして：{nearest}（新しい武器は `weapon 名前 damage=1D6` で定義します）"),
    "unknown_spell": ("There is no spell or effect `{word}`.", "「{word}」という呪文・効果はありません。"),
    "unknown_spell.hint": ("Did you mean: {nearest}? `spell NAME KEY=VALUE` defines a new one.", "もしかして：{nearest}（新しい呪文は `spell 名前 キー=値` で定義します）"),
    "too_long": ("That is longer than {limit} characters.", "{limit}文字を超えています。"),
    "too_long.hint": ("Shorten it.", "短くしてください。"),
    "control_character": ("The text holds the control character {code}.", "制御文字 {code} が含まれています。"),
    "control_character.hint": ("Type it again without it; pasting can bring these along.", "貼り付けで紛れ込むことがあります。取り除いて入力し直してください。"),
    "unusable": ("`{word}` cannot be a name.", "「{word}」は名前に使えません。"),
    "unusable.hint": ("A name is not empty, has no comma or `=`, and does not begin with `-`.", "名前は1文字以上で、カンマと `=` を含まず、`-` 以外で始めてください。"),
}  # fmt: skip
