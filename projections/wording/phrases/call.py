"""The keeper's list of open calls."""

PHRASES = {
    "heading": ("Calls for the keeper", "未処理のKP判断"),
    "open": ("Open call [{rule}], round {round}: {message}", "未処理のKP判断 [{rule}] ラウンド{round}：{message}"),
    "listed": ("[{rule}] round {round}: {message}", "[{rule}] ラウンド{round}：{message}"),
    "earlier": ("{count} earlier: `show` lists them, and `dismiss` clears them", "ほかに{count}件（`表示` で一覧、`見送り` で消去）"),
    "how": ("Rule on it, or `dismiss` it", "裁定するか、`見送り` で消せます"),
    "closed.made": ("Call made: {messages}", "KP判断済み：{messages}"),
    "closed.dismissed": ("Dismissed: {messages}", "見送り：{messages}"),
    "closed.lapsed": ("No longer a call: {messages}", "判断不要に：{messages}"),
    "none_open": ("No such call was open", "該当する未処理のKP判断はありません"),
    "unknown_kind": ("`{word}` is not a kind of call.", "「{word}」というKP判断の種類はありません。"),
    "unknown_kind.hint": ("`show` gives the line that dismisses each.", "見送るための行は `表示` に出ます。"),
}  # fmt: skip
