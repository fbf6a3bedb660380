"""Undoing, rewinding and changing the past: what is refused."""

from keeperlog.projections.wording import Phrases

_LOG = ("`log` lists the entries with their numbers.", "エントリの番号は `ログ` で確認できます。")
_WAYS_OUT = (
    "Add --drop-conflicts to leave such entries out, or `amend {entry} LINE` first. --dry-run shows all that would change.",
    "--drop-conflicts を付けて該当エントリを外すか、先に `訂正 {entry} 行` で直してください。--dry-run で変更点をすべて確認できます。",
)

PHRASES: Phrases = {
    "not_an_entry": ("{word} is not an entry's number.", "「{word}」はエントリの番号ではありません。"),
    "not_an_entry.hint": (
        "Write 7, 7.1 for its first revision, or last.",
        "7、7.1（7 の第1版）、last のように指定してください。",
    ),
    "no_entry": (
        "There is no entry {entry}; the latest is {last}.",
        "エントリ {entry} はありません。最新は {last} です。",
    ),
    "no_entry.hint": _LOG,
    "no_revision": (
        "Entry {entry} has no revision {revision}; its latest is {entry}.{latest}.",
        "エントリ {entry} に第{revision}版はありません。最新の版は {entry}.{latest} です。",
    ),
    "no_revision.hint": ("`log --all` lists the older revisions too.", "古い版は `ログ --all` で確認できます。"),
    "no_round": (
        "There is no round {round}; the combat has reached round {last}.",
        "第{round}ラウンドはありません。現在は第{last}ラウンドです。",
    ),
    "no_round.hint": (
        "Rounds count from 1, at `start`. For the setting up, use --entry.",
        "ラウンドは `開始` から 1 で始まります。準備中の時点は --entry で指定してください。",
    ),
    "round_or_entry": ("Name either a round or an entry.", "ラウンドかエントリのどちらか一方を指定してください。"),
    "round_or_entry.hint": ("For example, --round 2 or --entry 7.", "例：--round 2、--entry 7"),
    "not_in_force": (
        "Entry {entry} is not in force: it was undone, dropped or played again.",
        "エントリ {entry} は現在有効ではありません（取り消し、除外、または再処理済み）。",
    ),
    "not_in_force.hint": (
        "`log` lists the entries in force. `redo` or `undo` may bring it back.",
        "有効なエントリは `ログ` で確認できます。`やり直し` や `取り消し` で戻せることもあります。",
    ),
    "history_entry": (
        "Entry {entry} only changes the history, and is not an action.",
        "エントリ {entry} は履歴の操作で、行動ではありません。",
    ),
    "history_entry.hint": (
        "Name an action. `undo` takes back a rewind, an overturn, an amendment or an insertion.",
        "行動のエントリを指定してください。巻き戻し・裁定の撤回・訂正・挿入は `取り消し` で取り消せます。",
    ),
    "first_entry": (
        "Entry 1 made the combat, and cannot be changed.",
        "エントリ 1 は戦闘の作成なので、変更できません。",
    ),
    "first_entry.hint": ("Begin another combat with `new`.", "`新規` で別の戦闘を作成してください。"),
    "second_new": ("`new` cannot be played inside a combat.", "戦闘の途中に `新規` は入れられません。"),
    "second_new.hint": (
        "Give it as a line of its own, to begin another combat.",
        "別の戦闘を始めるには、`新規` を単独で実行してください。",
    ),
    "bad_count": ("{count} is not a number of entries.", "{count} は件数として使えません。"),
    "bad_count.hint": ("Give 1 or more.", "1 以上を指定してください。"),
    "nothing_to_undo": ("There is nothing to undo.", "取り消せるエントリがありません。"),
    "nothing_to_undo.hint": ("The combat is as `new` made it.", "戦闘は `新規` の直後の状態です。"),
    "undo_too_far": ("Cannot undo {count}: the most is {most}.", "{count} 件は取り消せません。最大 {most} 件です。"),
    "undo_too_far.hint": ("`undo {most}` goes back to the beginning.", "`取り消し {most}` で最初に戻ります。"),
    "nothing_to_redo": ("There is nothing to redo.", "やり直せるエントリがありません。"),
    "nothing_to_redo.hint": (
        "`redo` follows `undo`, until something new is played. `log --all` shows what was undone.",
        "`やり直し` は `取り消し` のあと、新しい行動をするまで使えます。取り消した内容は `ログ --all` で確認できます。",
    ),
    "redo_too_far": ("Cannot redo {count}: the most is {most}.", "{count} 件はやり直せません。最大 {most} 件です。"),
    "redo_too_far.hint": (
        "`redo {most}` brings back all that was undone.",
        "`やり直し {most}` で取り消した分がすべて戻ります。",
    ),
    "no_ruling": ("Entry {entry} has no ruling in force.", "エントリ {entry} に有効な裁定はありません。"),
    "no_ruling.hint": (
        "`log --rulings` lists the rulings. To change the action itself, use `amend {entry} LINE`.",
        "裁定は `ログ --rulings` で確認できます。行動そのものを変えるには `訂正 {entry} 行` を使います。",
    ),
    "already_overturned": (
        "Entry {by} has already made up for the ruling in entry {entry}.",
        "エントリ {entry} の裁定は、エントリ {by} で精算済みです。",
    ),
    "already_overturned.hint": (
        "Undo entry {by}, or overturn the rulings that it made, first.",
        "先にエントリ {by} を取り消すか、そこで行われた裁定を撤回してください。",
    ),
    "still_waiting": (
        "A hit from entry {entry} still waits, so its result is not known.",
        "エントリ {entry} の命中が未処理のため、結果がまだ決まっていません。",
    ),
    "still_waiting.hint": (
        "Answer it first, or use `overturn {entry}` without --from-now.",
        "先に命中を処理するか、--from-now を付けずに `撤回 {entry}` を実行してください。",
    ),
    "conflict": (
        "Conflict: entry {entry} would now be refused. Nothing was changed.",
        "矛盾：エントリ {entry} が成立しなくなります。何も変更していません。",
    ),
    "conflict.hint": _WAYS_OUT,
    "out_of_turn": (
        "Conflict: entry {entry} would now be out of turn. Nothing was changed.",
        "矛盾：エントリ {entry} が手番外の行動になります。何も変更していません。",
    ),
    "out_of_turn.hint": (
        "Play the turn that now comes first with --then pass or --then LINE, or add --drop-conflicts to leave such entries out. --dry-run shows all that would change.",
        "先に回ってくる手番を --then pass や --then 行 で処理するか、--drop-conflicts を付けて該当エントリを外してください。--dry-run で変更点をすべて確認できます。",
    ),
    "conflict_after_roll": (
        "Conflict: after dice that are not yet shown, entry {entry} would be refused. Nothing was changed.",
        "矛盾：未公開のダイスの結果、エントリ {entry} が成立しなくなります。何も変更していません。",
    ),
    "conflict_after_roll.hint": _WAYS_OUT,
    "face_unfit": (
        "Conflict: the table rolled {face} for {purpose} in entry {entry}, and a die of {sides} sides has no such face.",
        "矛盾：エントリ {entry} の {purpose} の出目 {face} は、{sides} 面ダイスでは出ません。",
    ),
    "face_unfit.hint": (
        "Throw it again, and add --roll {purpose}=FACE to the new line.",
        "振り直して、新しい行に --roll {purpose}=出目 を付けてください。",
    ),
    "cover_too_late": (
        "Entry {entry} covers {who}, who would now have taken the hit before anyone could cover.",
        "エントリ {entry} は{who}をかばいますが、変更後はその前に攻撃を受けてしまいます。",
    ),
    "cover_too_late.hint": (
        "Only a failed defence can still be covered. Put the cover in the answer's place, or give --drop-conflicts.",
        "後からかばえるのは防御に失敗した直後だけです。対応を `かばう` に訂正するか、--drop-conflicts を付けてください。",
    ),
    "out_of_order": (
        "Conflict: entry {entry} answers a hit that now comes after another.",
        "矛盾：エントリ {entry} が応じた命中より先に、別の命中を処理する必要があります。",
    ),
    "out_of_order.hint": (
        "Add --drop-conflicts, and give the answer again with --then LINE.",
        "--drop-conflicts を付け、--then 行 で対応を指定し直してください。",
    ),
    "rules_changed": (
        "Conflict: the rules have changed since entry {entry} was played, and today's decide it otherwise.",
        "矛盾：エントリ {entry} の記録後にルールが変更されており、現在のルールでは結果が変わります。",
    ),
    "rules_changed.hint": (
        "`amend {entry} LINE` plays it under today's rules, and --drop-conflicts leaves it out. `overturn --from-now` leaves later entries standing.",
        "`訂正 {entry} 行` で現在のルールによる処理に、--drop-conflicts で除外にできます。`撤回 --from-now` なら以降のエントリはそのままです。",
    ),
    "unanswered": (
        "Conflict: after entry {entry} a hit now waits for {who}, and has no answer.",
        "矛盾：エントリ {entry} のあと {who} への命中が生じますが、対応が指定されていません。",
    ),
    "unanswered.hint": (
        "Give the answer with --then dodge, --then parry or --then take. --drop-conflicts leaves the hit waiting, and drops the entries that it holds up.",
        "--then 回避、--then 受け流し、--then 受ける で指定してください。--drop-conflicts を付けると、命中を未処理のまま残し、続けられないエントリを外します。",
    ),
    "needs_damage": (
        "Conflict: after entry {entry} a hit now lands, and waits for {who} to give its damage.",
        "矛盾：エントリ {entry} のあと攻撃が通り、{who} のダメージロールが必要になります。",
    ),
    "needs_damage.hint": (
        'Give it with --then "damage TOTAL". --drop-conflicts leaves the hit waiting, and drops the entries that it holds up.',
        '--then "damage 合計" で指定してください。--drop-conflicts を付けると、命中を未処理のまま残し、続けられないエントリを外します。',
    ),
}
