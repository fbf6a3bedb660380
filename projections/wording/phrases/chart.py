"""The campaign's chart, on the page and in a replay."""

PHRASES = {
    "title": ("Campaign", "キャンペーン"),
    "hint": ("Choose a drop to go to its entry.", "減少した点を選ぶと、そのエントリへ移動します。"),
    "nobody": ("No investigator has joined yet.", "探索者がまだ参加していません。"),
    "drop": ("{who}: {pool} {was} → {now}, {fight}, {round}", "{who}：{pool} {was} → {now}（{fight}、{round}）"),
}  # fmt: skip
