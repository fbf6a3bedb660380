"""Where a published record's past was changed."""

PHRASES = {
    "overturn": ("A ruling was overturned here, by entry {entry}.", "ここで裁定が撤回されました（エントリ {entry}）。"),
    "from_now": ("This ruling was later overturned, by entry {entry}. What it did stands, and was made up for then.", "この裁定は後に撤回されました（エントリ {entry}）。結果はそのままにして、差分をその時点で反映しています。"),
    "amend": ("This was amended, by entry {entry}, from: {line}", "この行は訂正されました（エントリ {entry}）。訂正前：{line}"),
    "insert": ("This was inserted afterwards, by entry {entry}.", "この行は後から挿入されました（エントリ {entry}）。"),
    "because": ("Reason: {why}", "理由：{why}"),
    "was": ("Before: {text}", "変更前：{text}"),
}  # fmt: skip
