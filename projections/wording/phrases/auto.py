"""The keys of `auto`, and why it may have nothing to play."""

PHRASES = {
    "key": ("auto", "自動"),
    "side_key": ("auto, all of {side}", "{side}をまとめて自動"),
    "next_key": ("next round", "次のラウンドへ"),
    "answers_on": ("auto, for all the foes' answers from now on", "以後、敵の対応はすべて自動"),
    "answers_off": ("answer for the foes by hand again", "敵の対応を手動に戻す"),
    "not_their_turn": ("The fight waits for {who}, who is not of the side `{side}`.", "今は{who}を待っています。{who}は「{side}」の陣営ではありません。"),
    "not_their_turn.hint": ("Play {who} first. `auto` alone plays whoever is awaited.", "先に{who}の行動を入力してください。`自動` だけなら、待っている人を動かします。"),
    "unknown_side": ("Nobody is of the side `{word}`.", "「{word}」という陣営の参加者はいません。"),
    "unknown_side.hint": ("The sides are: {nearest}.", "この戦闘の陣営：{nearest}"),
    "side_or_by": ("`auto` takes `--side` or `--by`, and not both.", "`自動` の `--陣営` と `--行動者` は、どちらか一方だけ指定できます。"),
    "side_or_by.hint": ("Leave one out.", "どちらかを外してください。"),
}  # fmt: skip
