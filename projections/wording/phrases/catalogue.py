"""The headings of `catalogue`, and how each kind of thing is used."""

PHRASES = {
    "weapons": ("Weapons", "武器"),
    "gear": ("Gear", "装備"),
    "creatures": ("Creatures", "クリーチャー"),
    "spells": ("Spells", "呪文"),
    "tables": ("Tables", "表"),
    "options": ("Options", "オプション"),
    "use.weapons": ("`give NAME WEAPON` hands one out, and `weapon NAME --like WEAPON` makes another.", "`装備 名前 武器` で持たせます。`武器 名前 --原型 武器` で新しく定義できます。"),
    "use.gear": ("`give NAME GEAR` hands one out.", "`装備 名前 装備品` で持たせます。"),
    "use.creatures": ("`add --like CREATURE --side enemy` adds one. Dice are rolled for each.", "`追加 --原型 クリーチャー --陣営 敵` で追加します。ダイスの値は1体ごとに振ります。"),
    "use.spells": ("`cast SPELL NAMES` or `effect NAMES SPELL` works one, and `spell NAME KEY=VALUE` makes another.", "`唱える 呪文 対象` か `効果 対象 呪文` で使います。`呪文 名前 キー=値` で新しく定義できます。"),
    "use.tables": ("`roll TABLE` rolls one. A rule file defines them under [tables.NAME].", "`ダイス 表の名前` で振ります。ルールファイルの [表.名前] で定義します。"),
    "use.options": ("`option KEY=VALUE` changes one, and `help option` says more.", "`オプション キー=値` で変更します。詳しくは `ヘルプ オプション` を見てください。"),
    "off": ("The rules, or families of them, that this table leaves out. `rules ID` gives the ids of a rule's numbers, which are options too.", "この卓で使わないルールや分類。各ルールの数値もオプションで変更できます。キーは `ルール 誤射` などで確認できます。"),
    "own_numbers": ("* An example with Keeperlog's own numbers, not those of any book.", "* Keeperlog独自の数値による見本です。どの書籍の数値でもありません。"),
    "more": ("`catalogue KIND` gives the keys of each.", "`カタログ 種類` で、それぞれの詳細を表示します。"),
    "none": ("none", "なし"),
}  # fmt: skip
