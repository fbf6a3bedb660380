"""What the page says when the server does not answer."""

PHRASES = {
    "no_answer": ("The server did not answer. Ask again when the page is live.", "サーバーから応答がありません。接続が戻ったら、もう一度開いてください。"),
}  # fmt: skip
