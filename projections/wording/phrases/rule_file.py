"""Mistakes in a table's own rule file."""

PHRASES = {
    "mistake": ("The rule file has a mistake at `{key}`.", "ルールファイルの `{key}` に誤りがあります。"),
    "mistake.hint": ("Correct it in the file, and try again.", "ファイルを直してから、やり直してください。"),
    "not_toml": ("The rule file is not TOML: {detail}", "ルールファイルをTOMLとして読めません：{detail}"),
    "not_toml.hint": ("Put text in quotes, as in damage = \"1D6\", and Japanese names too, as in [weapons.\"NAME\"].", "damage = \"1D6\" のように文字列は引用符で囲みます。日本語の名前も [weapons.\"名前\"] のように囲んでください。"),
    "unknown_section": ("A rule file has no section `{key}`.", "ルールファイルに `{key}` というセクションはありません。"),
    "unknown_section.hint": ("Did you mean: {nearest}?", "もしかして：{nearest}"),
    "not_a_table": ("`{key}` should be a table of keys.", "`{key}` はキーを並べたテーブルにしてください。"),
    "not_a_table.hint": ("Write a heading such as [weapons.pipe], with its keys beneath.", "[weapons.pipe] のような見出しの下にキーを書きます。"),
    "not_a_value": ("`{key}` should be text, a whole number, true or false, or a list of those.", "`{key}` の値は、文字列・整数・true/false、またはそのリストにしてください。"),
    "not_a_value.hint": ("Write such as damage = \"1D6\" or range = [10, 20].", "damage = \"1D6\" や range = [10, 20] のように書きます。"),
    "no_such_set": ("`{source}` is neither a file nor a rule set.", "「{source}」というファイルもルールセットもありません。"),
    "no_such_set.hint": ("The rule sets are rulebook and common.", "ルールセットは rulebook（基本ルール）と common（一般）です。"),
}  # fmt: skip
