"""What the table is waiting for."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "start": ("Not yet started: `start` begins round 1", "開始前です。`開始` でラウンド1を始めます"),
    "next": ("All have acted: `next` begins the next round", "全員行動済みです。`次` で次のラウンドへ"),
    "turn": ("{who}'s turn", "{who}の手番"),
    "declaring": ("{who}'s turn; declarations are open", "{who}の手番（宣言を受付中）"),
    "answer": ("{who} must answer {what}: {answers}", "{who}は{what}に対応してください：{answers}"),
    "weapon": ("{who}'s {weapon}", "{who}の{weapon}"),
    "harm": ("the harm", "ダメージ"),
    "blows": ("{count} hits", "{count}回命中"),
    "on": ("on {target}", "対象は{target}"),
    "how.behind": ("from behind", "背後から"),
    "how.surprise": ("by surprise", "不意打ち"),
    "how.stray": ("a stray shot", "流れ弾"),
    "more_hits": ("Hits waiting after it: {count}", "ほかに{count}件の命中が処理待ち"),
    "damage": ("{who} must give the damage to {target}: `damage {totals}`", "{who}は{target}へのダメージを申告してください：`ダメージ {totals}`"),
    "total": ("TOTAL", "合計値"),
    "counter": ("{who} may `counter` {against} at once", "{who}は今すぐなら{against}に `反撃` できます"),
    "late_cover": ("{who} can still be covered: `cover --by NAME`", "今ならまだ{who}をかばえます：`かばう --by 名前`"),
    "late_cover_queued": ("{who} can still be covered for the last hit: `cover --late --by NAME`", "直前の命中はまだ{who}をかばえます：`かばう --late --by 名前`"),
    "invited": ("Ruling invited [{rule}]: {message}", "KP判断 [{rule}]：{message}"),
    "seal": ("Seal to note: {seal}", "控え用の封印コード：{seal}"),
    "attacks_left": ("{who}'s turn; attacks left: {left}", "{who}の手番（残りの攻撃：{left}）"),
}  # fmt: skip
