"""Help: changing history."""

PHRASES = {
    "job.history": ("Changing history", "履歴の変更"),
    "undo": ("Take back the last entries.", "直前のエントリを取り消します。"),
    "undo.example": ("undo 2", "取り消し 2"),
    "redo": ("Put back what `undo` took.", "`取り消し` で取り消したエントリを元どおりにします。"),
    "redo.example": ("redo", "やり直し"),
    "rewind": ("Go back to a round or an entry. One `undo` returns.", "ラウンドやエントリまで巻き戻します。`取り消し` 1回で戻れます。"),
    "rewind.example": ("rewind --round 2", "巻き戻し --ラウンド 2"),
    "rewind --round": ("To the start of this round.", "このラウンドの開始時点へ。"),
    "rewind --entry": ("To just after this entry.", "このエントリの直後へ。"),
    "overturn": ("Take out a ruling, and work out what followed again with the same dice.", "裁定を撤回し、その後の展開を同じ出目で計算し直します。"),
    "overturn.example": ("overturn 12 --then dodge --settle --dry-run", "撤回 12 --続き 回避 --おまかせ --試算"),
    "overturn --from-now": ("Leave history standing, and apply the difference now.", "履歴はそのままにして、差分だけを今の状態に反映します。"),
    "amend": ("Put another line in an entry's place, keeping its dice.", "出目を引き継いだまま、エントリを別の行に差し替えます。"),
    "amend.example": ("amend 12 \"attack Ghoul --with kick\"", "訂正 12 「攻撃 グール --武器 キック」"),
    "insert": ("Play a forgotten line after an entry.", "入れ忘れた行を、エントリの後に差し込みます。"),
    "insert.example": ("insert 9 \"declare Mio aim\"", "挿入 9 「宣言 ミオ 狙う」"),
    "catch-up": ("Play this combat again, with its own dice, on the party as its earlier fights now leave it.", "前の戦闘の現在の結果から探索者を引き継ぎ直し、この戦闘を同じ出目で計算し直します。"),
    "catch-up.example": ("catch-up --settle", "引き継ぎ更新 --おまかせ"),
    "branch": ("Make a what-if copy of the combat, and switch to it.", "「もしも」を試すために戦闘を複製し、そちらに切り替えます。"),
    "branch.example": ("branch Retreat --round 2", "分岐 撤退案 --ラウンド 2"),
}  # fmt: skip
