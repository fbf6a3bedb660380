"""Items, effects, conditions and holds, in a few words."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "remarked": ("{what} ({remarks})", "{what}（{remarks}）"),
    "lasting": ("{what} to round {round}", "{what}（R{round}まで）"),
    "custom": ("custom {level}", "カスタム{level}"),
    "ammo": ("ammo {ammo}", "残弾{ammo}"),
    "jam.jammed": ("jammed", "弾詰まり"),
    "jam.broken": ("broken", "故障"),
    "jam.wrecked": ("wrecked", "大破"),
    "repair": ("repair rounds left: {rounds}", "修理あと{rounds}R"),
    "caught_out": ("left drawn", "抜刀したまま"),
    "unbreakable": ("weapons cannot break", "武器が壊れない"),
    "harms": ("{amount} harm a round", "毎R{amount}ダメージ"),
    "heals": ("heals {amount} a round", "毎R{amount}回復"),
    "uses": ("uses left: {uses}", "あと{uses}回"),
    "until": ("to round {round}", "R{round}まで"),
    "until_ended": ("until ended", "解除まで"),
    "bonus.skill": ("attacks", "攻撃技能"),
    "bonus.armor": ("armour", "装甲"),
    "pinned": ("pinned", "押さえ込み"),
    "strangled": ("strangling, round {rounds}", "首絞め{rounds}R目"),
    "bond.grapple": ("{who} holds {other}", "{who}が{other}に組み付いている"),
    "bond.carry": ("{who} carries {other}", "{who}が{other}をかついでいる"),
    "bond.ride": ("{who} rides {other}", "{who}が{other}に騎乗している"),
    "bond.taunt": ("{who} is drawn to attack {other}", "{who}は{other}に挑発されている"),
    "secret": ("secret", "非公開"),
}  # fmt: skip
