"""What forbids a shot or a throw."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "all_out": ("There is no shooting in an all-out attack.", "全力攻撃中は射撃できません。"),
    "all_out.hint": ("Attack in melee, such as --with punch.", "--with こぶし などの近接攻撃にしてください。"),
    "cannot_be_thrown": ("{weapon} cannot be thrown.", "{weapon}は投げられません。"),
    "cannot_be_thrown.hint": ("Leave out --throw, or name a thing in hand after --with.", "--throw を外すか、--with で手に持った物を指定してください。"),
    "jammed": ("{who}'s {weapon} is jammed.", "{who}の{weapon}は故障しています。"),
    "jammed.hint": ("`repair` it, or attack --with something else.", "`修理` するか、--with で別の武器を使ってください。"),
    "nothing_to_load": ("{weapon} takes no reloading.", "{weapon}は装填する武器ではありません。"),
    "nothing_to_load.hint": ("Leave out --reload.", "--reload を外してください。"),
    "slow_to_reload": ("{who} needs a skill of 80 to reload and fire in one turn.", "{who}が同じ手番に装填して撃つには、技能値80が必要です。"),
    "slow_to_reload.hint": ("`reload` now, and fire next round.", "今は `リロード` して、次のラウンドに撃ってください。"),
    "reloading_while_aiming": ("{who} cannot reload while aiming.", "{who}は狙いながら装填できません。"),
    "reloading_while_aiming.hint": ("Leave out --reload.", "--reload を外してください。"),
    "above_its_rate": ("{weapon} fires at most {most} a round.", "{weapon}が1ラウンドに撃てるのは{most}発までです。"),
    "above_its_rate.hint": ("Use --shots {most}.", "--shots {most} としてください。"),
    "no_burst": ("{weapon} cannot fire a burst.", "{weapon}は連射できません。"),
    "no_burst.hint": ("Use --shots for single shots.", "単発で撃つなら --shots です。"),
    "burst_and_volley": ("An attack is a burst or single shots, not both.", "連射と単発の射撃は同時にできません。"),
    "burst_and_volley.hint": ("Give --burst or --shots.", "--burst か --shots のどちらかにしてください。"),
    "too_few_rounds": ("{who}'s {weapon} has too few rounds: {left} left.", "{who}の{weapon}は弾が足りません（残弾{left}）。"),
    "too_few_rounds.hint": ("Fire fewer, or `reload`.", "発射数を減らすか、`リロード` してください。"),
    "out_of_range": ("{target} is {squares} squares away, and {weapon} reaches {range}.", "{target}までは{squares}マスですが、{weapon}の射程は{range}マスです。"),
    "out_of_range.hint": ("Move closer with --from SQUARE or --from auto.", "--from マス か --from 自動 で近づいてください。"),
    "no_line": ("A wall or pillar blocks every line from {who} to {target}.", "{who}から{target}への射線は、壁か柱に遮られています。"),
    "no_line.hint": ("Find a line with --from SQUARE or --from auto.", "--from マス か --from 自動 で射線の通る位置へ移動してください。"),
}  # fmt: skip
