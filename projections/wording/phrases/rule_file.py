"""Mistakes in a table's own rule file."""

PHRASES = {
    "mistake": ("The rule file has a mistake at `{key}`.", "ルールファイルの `{key}` に誤りがあります。"),
    "mistake.hint": ("Correct it in the file, and try again.", "ファイルを直してから、やり直してください。"),
    "not_toml": ("Line {line} of the rule file is not TOML: {text}", "ルールファイルの{line}行目が読めません：{text}"),
    "not_toml.hint": ("Write one KEY = VALUE to a line, with text in quotes, as in items = \"knife,whistle\". Give each key and each heading once.", "1行に1つずつ キー = 値 と書き、複数の値は 所持品 = 「ナイフ、笛」 のように囲みます。同じキーや見出しは2度書けません。"),
    "unknown_section": ("A rule file has no section `{key}`.", "ルールファイルに `{key}` という見出しはありません。"),
    "unknown_section.hint": ("An option goes under a line [options]. The sections are: {nearest}.", "ルールの設定は [オプション] の行の下に書きます。使える見出し：{nearest}"),
    "not_a_table": ("`{key}` should be a table of keys.", "`{key}` は見出しにして、その下にキーを並べてください。"),
    "not_a_table.hint": ("Write a heading such as [weapons.pipe], with its keys beneath.", "[武器.鉄パイプ] のような見出しの下にキーを書きます。"),
    "not_a_value": ("`{key}` should be text, a whole number, true or false, or a list of those.", "`{key}` の値は、文字列・整数・はい/いいえ、またはそのリストにしてください。"),
    "not_a_value.hint": ("Write such as damage = \"1D6\" or range = [10, 20].", "ダメージ = 「1D6」 や 射程 = [10, 20] のように書きます。"),
    "no_such_set": ("`{source}` is neither a file nor a rule set.", "「{source}」というファイルもルールセットもありません。"),
    "no_such_set.hint": ("The rule sets are rulebook and common.", "ルールセットは「基本ルール」と「一般」です。"),
}  # fmt: skip
