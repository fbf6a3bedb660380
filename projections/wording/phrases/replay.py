"""`replay` on a terminal."""

PHRASES = {
    "keys": (" Left/Right entry  Up/Down round  w why  j/k scroll  q quit", " ←→ 1手  ↑↓ ラウンド  w 理由  j/k スクロール  q 閉じる"),
    "switch": ("  v other view", "  v 視点切替"),
    "place": ("step {at} of {count}, {view}", "{at}/{count}手目・{view}"),
    "view.keeper": ("keeper's view", "KP視点"),
    "view.players": ("players' view", "PL視点"),
    "nothing_seen": ("Round {round} has nothing to show.", "ラウンド{round}に表示できるものはありません。"),
}  # fmt: skip
