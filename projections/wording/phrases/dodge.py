"""What changes or forbids a dodge. A `.why` phrase is the fuller form."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "hidden": ("hidden", "隠れ"),
    "hidden.why": ("hidden behind an obstacle", "障害物に隠れている"),
    "repeated": ("dodge no. {nth}", "{nth}回目"),
    "repeated.why": ("dodge number {nth} of this round", "このラウンド{nth}回目の回避"),
    "repeated_all_out": ("dodge no. {nth}, all-out", "全力防御{nth}回目"),
    "repeated_all_out.why": ("dodge number {nth} of this round, in all-out defence", "全力防御中、このラウンド{nth}回目の回避"),
    "prone": ("prone", "転倒"),
    "from_behind": ("from behind", "背後から"),
    "fired_point_blank": ("fired point-blank", "ゼロ距離射撃後"),
    "two_knives": ("two knives", "二刀流"),
    "laden": ("carrying {other}", "{other}をかついでいる"),
    "special_hit": ("special hit", "スペシャルの攻撃"),
    "special_hit.why": ("a special or better hit, by this table's option", "スペシャル以上の攻撃（卓のオプション）"),
    "dual_specials": ("special x{count}", "スペシャル{count}回"),
    "dual_specials.why": ("special hits of two knives: {count}, at 20 each, up to half", "二刀流のスペシャル{count}回（各20、半分まで）"),
    "reading_a_feint": ("a feint", "フェイント"),
    "reading_a_feint.why": ("seeing through a feint", "フェイントの見切り"),
    "feinted": ("{who} cannot dodge {attacker}'s feint without seeing through it.", "{who}は{attacker}のフェイントを見切らないと回避できません。"),
    "feinted.hint": ("Try `see-through`, `parry` with an art, or `take`.", "`見切り`、武術での `受け流し`、`受ける` のいずれかです。"),
    "hopeless": ("{who}'s dodge is down to {chance}, which is no dodge.", "{who}の回避は{chance}まで下がっており、回避できません。"),
    "hopeless.hint": ("Answer with `take` or `parry`, or have an ally `cover`.", "`受ける`、`受け流し`、味方の `かばう` のいずれかです。"),
    "no_feint": ("There is no feint for {who} to see through.", "{who}が見切るフェイントはありません。"),
    "no_feint.hint": ("Answer with `dodge`, `parry` or `take`.", "`回避`、`受け流し`、`受ける` のいずれかです。"),
}  # fmt: skip
