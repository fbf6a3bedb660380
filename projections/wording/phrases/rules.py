"""What surrounds the text of the rules, which is itself in `projections/data/`."""

PHRASES = {
    "footer": ("`rules DODGE-2` explains one rule, and `rules DODGE` a whole family.", "`ルール DODGE-2` でルールを一つ、`ルール DODGE` でその分類をまとめて説明します。"),
    "reading": ("Reading", "解釈"),
    "option": ("Option", "オプション"),
    "origins": ("From", "出どころ"),
    "separator": (", ", "、"),
    "origin.house": ("the house rules", "ハウスルール"),
    "origin.base": ("the base game", "基本ルール"),
    "origin.keeperlog": ("Keeperlog", "Keeperlog独自"),
    "origin.keeper": ("partly left to the keeper", "一部はKPの裁量"),
    "page.title": ("The rules", "ルール"),
    "page.about": ("These are the rules that Keeperlog plays. Every modifier and refusal cites one by its id, and `keeperlog rules ID` prints the same text as this page. [日本語](rules.ja.md)", "Keeperlogが処理するルールの一覧です。修正値や却下の理由には必ずルールのIDが付き、`ルール ID` でこのページと同じ説明を読めます。[英語版](rules.md)"),
    "page.credit": ("The tactical combat is a third party's house rules for Call of Cthulhu 6th edition, explained here in Keeperlog's own words. Their author allows personal offline use, and asks to be contacted about online use. The base game's numbers come from public fan pages rather than the books, so check them against your own copy.", "このタクティカル戦闘は、第三者が作ったクトゥルフ神話TRPG（第6版）のハウスルールで、説明文はKeeperlogが独自に書いたものです。作者はオフラインでの個人利用を認めており、オンラインで使う場合は連絡するよう求めています。基本ルールの数値は書籍ではなく公開されているファンサイトによるものなので、お手元のルールブックで確かめてください。"),
    "page.key": ("Under a rule, **Reading** is what Keeperlog does where the house rules are unclear or silent. **Option** is an alternative, chosen in a rule file or with `option KEY=VALUE`, as are the numbers that a table may set and the rules that it may switch off. **From** says whose rule it is: the house rules', the base game's or Keeperlog's, and whether part is left to the keeper. Divisions round down unless a rule says otherwise. To set a refusal aside, repeat the line with `--allow ID`; only the impossible stays refused.", "各ルールの **解釈** は、ハウスルールがあいまいな点や触れていない点をKeeperlogがどう扱うかです。**オプション** は別の扱いで、数値の変更やルールの無効化と同じく、ルールファイルか `オプション キー=値` で選びます。**出どころ** は、ハウスルール、基本ルール、Keeperlog独自のどれに当たるかと、KPの裁量に任される部分があるかを示します。割り算の端数は、断りがなければ切り捨てます。却下された行は、そもそも実行できないものを除き、`--許可 ID` を付ければ通せます。"),
    "way": ("`{option}`: {meaning}", "`{option}`：{meaning}"),
    "steps": ("Numbers to set", "変更できる数値"),
    "switch": ("To play without it", "使わない場合"),
    "here": ("In this combat", "この戦闘では"),
    "by_default": ("By default", "標準では"),
    "is_off": ("It is switched off. Its bonuses, penalties and restrictions do not apply, and an action that only it provides is refused.", "無効です。このルールの修正や制限はかからず、このルールだけが認める行動はできません。"),
    "renumbered": ("The step is {number} in place of {usual}.", "この修正は {usual} ではなく {number} です。"),
}  # fmt: skip
