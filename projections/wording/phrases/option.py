"""A table's options: their changes, and those that cannot be had."""

PHRASES = {
    "twice": ("The option `{key}` is given twice.", "「{key}」が2回指定されています。"),
    "twice.hint": ("Keep the one that you mean.", "どちらか一方だけにしてください。"),
    "changed": ("From now on: {keys}", "ここからの選択ルール：{keys}"),
    "unchanged": ("The options were so already", "選択ルールはすでにその設定です"),
    "says_nothing": ("The line names no option.", "変更する選択ルールが指定されていません。"),
    "says_nothing.hint": ("Add KEY=VALUE, such as dodges=free. `catalogue options` lists them.", "回避回数=無制限 のように キー=値 を付けてください。一覧は `カタログ オプション` で見られます。"),
    "unknown": ("There is no option `{key}`.", "「{key}」という選択ルールはありません。"),
    "unknown.hint": ("`catalogue options` lists them.", "一覧は `カタログ オプション` で見られます。"),
    "essential": ("{id} cannot be switched off: play cannot do without it.", "{id}は進行に欠かせないため、無効にできません。"),
    "essential.hint": ("`rules {id}` shows the options that vary it.", "`ルール {id}` で、このルールを変える選択ルールを確認できます。"),
    "only_with_family": ("{id} goes on or off only with all of {family}.", "{id}は{family}全体と一緒でなければ切り替えられません。"),
    "only_with_family.hint": ("Name {family} itself.", "{family}を指定してください。"),
    "clash": ("{first} cannot go with {second}.", "{first} と {second} は同時に使えません。"),
    "clash.hint": ("The second leaves the first nothing to do, so change one. `on=ID` switches a rule back on.", "後者があると前者は働きません。どちらかを変えてください。無効にしたルールは `使用=ルール` で戻せます。"),
    "switched_off": ("This table plays without {id}, which provides that action.", "この卓では{id}を使わないため、その行動はできません。"),
    "switched_off.hint": ("`option on={id}` switches it back on.", "使うなら `オプション 使用={id}` で戻せます。"),
    "shaped": ("{reason} [{option}]", "{reason}［{option}］"),
}  # fmt: skip
