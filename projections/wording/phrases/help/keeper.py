"""Help: checks and rulings, at any time."""

PHRASES = {
    "job.keeper": ("Checks and rulings, at any time", "判定と裁定（いつでも）"),
    "check": ("Roll a skill, luck, idea, or a multiple such as dex*5.", "技能、幸運、アイデア、DEX*5 などで判定します。"),
    "check.example": ("check party spot-hidden", "判定 味方 目星"),
    "sanity": ("Make a sanity roll, with the loss on a success and on a failure.", "正気度ロールを行います（成功時/失敗時の喪失を指定）。"),
    "sanity.example": ("sanity party 0/1D6", "正気度 味方 0/1D6"),
    "roll": ("Roll dice in BCDice's language.", "BCDiceの書式でダイスを振ります。"),
    "roll.example": ("roll \"CCB<=60\"", "ダイス \"CCB<=60\""),
    "note": ("Write a note in the log.", "ログにメモを残します。"),
    "note.example": ("note The lantern goes out.", "メモ ランタンの火が消えた。"),
    "rule": ("Set anything about someone, by the keeper's word.", "KPの裁定で、値や状態を書き換えます。"),
    "rule.example": ("rule Mio hp-=2 prone=yes --why \"wet planks\"", "裁定 ミオ HP-=2 転倒=はい --why 濡れた床板"),
    "rule.more": ("Keys: those of `add`, at, facing, ammo and any condition. += and -= adjust a number. NAMES is a list with commas, a side, or all.", "キー：`追加` のキー、位置、向き、残弾、各種状態。+= と -= で増減できます。NAMES にはカンマ区切りの名前、陣営、全員を指定できます。"),
    "effect": ("Put a named effect on someone, or take it off.", "名前付きの効果を与えます。解除もできます。"),
    "effect.example": ("effect party fog skill=-10 rounds=2", "効果 味方 濃霧 技能=-10 持続=2"),
    "effect.more": ("Keys: skill damage move initiative armor dodge parry rounds uses harm-each-round heal-each-round, any skill and any condition.", "キー：技能 ダメージ 移動力 イニシアチブ 装甲 回避 受け流し 持続 回数 継続ダメージ 継続回復、各技能、各種状態。"),
    "reveal": ("Show the players an enemy, and its numbers.", "敵の姿と能力値をPLに公開します。"),
    "reveal.example": ("reveal Ghoul", "公開 グール"),
}  # fmt: skip
