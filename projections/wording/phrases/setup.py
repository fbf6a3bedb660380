"""Combats and combatants that cannot be set up."""

PHRASES = {
    "too_many": ("That would be more than {limit}.", "上限の{limit}を超えます。"),
    "too_many.hint": ("Keep to {limit} or fewer.", "{limit}以下にしてください。"),
    "needs_a_name": ("The combatant has no name.", "名前が指定されていません。"),
    "needs_a_name.hint": ("Write `add NAME`, or give --like or --sheet.", "`追加 名前` と書くか、--like か --sheet を指定してください。"),
    "name_taken": ("The name `{word}` is taken.", "「{word}」という名前はすでに使われています。"),
    "name_taken.hint": ("Choose another, or number them with --count.", "別の名前にするか、--count で連番を付けてください。"),
    "more_squares_than_names": ("--at lists {squares} squares, for {count} to stand on.", "--at のマスが{squares}個ありますが、追加するのは{count}体です。"),
    "more_squares_than_names.hint": ("List fewer, or add --count {squares}.", "マスを減らすか、--count {squares} を付けてください。"),
    "map_full": ("The map has no free square left.", "マップに空いているマスがありません。"),
    "map_full.hint": ("Make room with `terrain clear SQUARES`, or begin on a larger --map.", "`地形 clear マス` で空けるか、もっと大きな --map で始めてください。"),
    "already_open": ("This combat has been opened already.", "この戦闘はすでに作成されています。"),
    "already_open.hint": ("`new TITLE`, as a line of its own, begins another.", "別の戦闘は、単独の行の `新規 タイトル` で始めます。"),
    "needs_a_title": ("A title has 1 to {limit} characters.", "タイトルは1～{limit}文字です。"),
    "needs_a_title.hint": ("Write such as `new Warehouse`.", "`新規 倉庫` のように書いてください。"),
    "no_rulebook": ("The combat's rules lack the unarmed attacks.", "この戦闘のルールに素手の攻撃が定義されていません。"),
    "no_rulebook.hint": ("Leave out --book, which only an exported script needs.", "--book は書き出したスクリプト専用です。外してください。"),
    "unsound": ("The JSON of --book or --party holds something that cannot be played ({part}).", "--book または --party のJSONに、使えない値があります（{part}）。"),
    "unsound.hint": ("Export the script again. To change the rules or the party, use --rules, `add` or `rule`.", "スクリプトを書き出し直してください。ルールや探索者の変更には --rules、add、rule を使います。"),
    "not_a_map_size": ("`{word}` is not the size of a map.", "「{word}」はマップの大きさとして読めません。"),
    "not_a_map_size.hint": ("Give columns x rows, such as --map 20x12.", "--map 20x12 のように、列x行で指定してください。"),
}  # fmt: skip
