"""`sql` and the tables behind it."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "rows": ("Rows: {count}", "{count} 行"),
    "tables_ready": ("The tables are up to date, in {file}.", "テーブルは最新です（{file}）。"),
    "tables_dropped": (
        "The tables are dropped. The next query that needs them builds them again.",
        "テーブルを削除しました。次に必要になったときに作り直されます。",
    ),
    "read_only": ("`sql` only reads.", "`sql` は読み取り専用です。"),
    "read_only.hint": (
        "Give one SELECT. To change the past, use `amend` or `overturn`.",
        "SELECT 文を1つ指定してください。過去の変更には `amend` や `overturn` を使います。",
    ),
    "closed_table": ("The table {table} is not open to `sql`.", "テーブル {table} は `sql` から参照できません。"),
    "closed_table.hint": ("The tables are: {tables}.", "参照できるテーブル: {tables}"),
    "failed": ("SQLite cannot run that: {cause}", "SQLを実行できません: {cause}"),
    "failed.hint": (
        "Put the whole query in double quotes. The tables are: {tables}; `pragma table_info(checks)` lists the columns of one.",
        "SQL全体を二重引用符で囲んでください。テーブル: {tables}（列は `pragma table_info(checks)` で確認できます）",
    ),
    "too_slow": (
        "The query was stopped after {seconds} seconds.",
        "{seconds}秒を超えたため、SQLの実行を中止しました。",
    ),
    "too_slow.hint": (
        "Narrow it with WHERE, or join on combat and node. For long work, open the file that `tables` names.",
        "WHERE で絞り込むか、combat と node で結合してください。時間のかかる集計は、`tables` が示すファイルを直接開いて行えます。",
    ),
    "too_much": (
        "The result is over {rows} rows or {characters} characters.",
        "結果が上限（{rows}行、{characters}文字）を超えました。",
    ),
    "too_much.hint": ("Add a LIMIT, or choose fewer columns.", "LIMIT を付けるか、列を減らしてください。"),
    "tables_differ": (
        "The SQL table {table} differs from the log at entry {entry}.",
        "SQLテーブル {table} が、エントリ {entry} でログと食い違っています。",
    ),
    "tables_differ.hint": (
        "The log itself is sound. `tables --rebuild` makes the tables again from it.",
        "ログ自体は正常です。`tables --rebuild` でテーブルを作り直せます。",
    ),
    "extra_rows": (
        "The SQL table {table} has rows that are not from the log.",
        "SQLテーブル {table} に、ログにない行があります。",
    ),
    "extra_rows.hint": (
        "The log itself is sound. `tables --rebuild` makes the tables again from it.",
        "ログ自体は正常です。`tables --rebuild` でテーブルを作り直せます。",
    ),
    "drop_or_rebuild": ("--drop and --rebuild do not go together.", "--drop と --rebuild は同時に指定できません。"),
    "drop_or_rebuild.hint": ("--rebuild drops them first anyway.", "--rebuild だけで、削除してから作り直します。"),
    "nowhere": ("There is nowhere to keep the tables.", "テーブルを保存できる場所がありません。"),
    "nowhere.hint": (
        "Set XDG_CACHE_HOME to a folder that you can write to.",
        "書き込めるフォルダを XDG_CACHE_HOME に指定してください。",
    ),
}
