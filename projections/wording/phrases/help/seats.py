"""Help: the players' seats."""

PHRASES = {
    "job.seats": ("The players' seats", "PLの席"),
    "requests": ("List the lines and disputes that the seats have put to the keeper.", "PLの席から届いた行動の申請と異議を一覧します。"),
    "requests.example": ("requests", "申請一覧"),
    "approval": ("Make the seats' lines wait for the keeper, or play them at once.", "PLの入力をKPの承認制にするか、すぐに処理するかを切り替えます。"),
    "approval.example": ("approval on", "承認制 開始"),
    "approve": ("Play a seat's waiting line: by default, the oldest.", "承認待ちの行を処理します。番号を省略すると最も古い申請です。"),
    "approve.example": ("approve 2", "承認 2"),
    "refuse": ("Turn down a seat's line or dispute: by default, the oldest.", "申請や異議を却下します。番号を省略すると最も古い申請です。"),
    "refuse.example": ("refuse 2 --why \"The door is locked\"", "却下 2 --理由 扉には鍵がかかっている"),
    "refuse --why": ("The reason, for the player.", "PLに伝える理由。"),
    "dispute": ("From a seat: ask the keeper to look at an entry again.", "PLの席から、エントリの見直しをKPに求めます。"),
    "dispute.example": ("dispute 7 --why \"I had the torch\"", "異議 7 --理由 松明を持っていた"),
    "dispute --why": ("The reason, for the keeper.", "KPに伝える理由。"),
    "retract": ("From a seat: take back a waiting line or a dispute.", "PLの席から、承認待ちの行や異議を取り下げます。"),
    "retract.example": ("retract 2", "取り下げ 2"),
}  # fmt: skip
