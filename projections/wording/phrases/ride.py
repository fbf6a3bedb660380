"""Mounting and summoning."""

PHRASES = {
    "saddle_taken": ("{who} cannot mount {target}: one of them is ridden or riding already.", "{who}は{target}に騎乗できません。どちらかがすでに騎乗しているか、されています。"),
    "saddle_taken.hint": ("The rider must `dismount` first.", "先に乗り手が `降りる` 必要があります。"),
    "not_a_mount": ("{target} is no mount that can be ridden now.", "{target}は今乗れる乗騎ではありません。"),
    "not_a_mount.hint": ("If it should be one: `rule {target:q} mount=yes`.", "乗騎として扱うなら `裁定 {target:q} 乗騎=はい` です。"),
    "not_mounted": ("{who} is not mounted.", "{who}は騎乗していません。"),
    "not_mounted.hint": ("`mount NAME` gets on, from an adjacent square.", "隣のマスから `騎乗 名前` で乗れます。"),
    "no_footing": ("{who} can dismount only onto a free adjacent square.", "{who}が降りられるのは、隣接する空きマスだけです。"),
    "no_footing.hint": ("Name one with --to, or `move` first.", "--移動先 で指定するか、先に `移動` してください。"),
    "no_whistle": ("{who} has no whistle to summon with.", "{who}は召喚に使う笛を持っていません。"),
    "no_whistle.hint": ("If they should: `give {who:q} whistle`.", "持たせるなら `装備 {who:q} 笛` です。"),
    "no_spell": ("{who} does not know the spell that summons a byakhee.", "{who}はビヤーキーの召喚を覚えていません。"),
    "no_spell.hint": ("If they should: `rule {who:q} spells={spells}`.", "覚えているなら `裁定 {who:q} 呪文={spells}` です。"),
}  # fmt: skip
