"""What forbids a move."""

PHRASES = {
    "prone": ("{who} is prone, and cannot move.", "{who}は転倒しているため移動できません。"),
    "prone.hint": ("`stand` is a main action.", "`立つ`（主行動）で起き上がれます。"),
    "held": ("{who} is held, and cannot move.", "{who}は組み付かれているため動けません。"),
    "held.hint": ("`escape` tries to break free.", "`振りほどく` を試せます。"),
    "after_attacking": ("{who} cannot move after attacking.", "{who}は攻撃の後には移動できません。"),
    "after_attacking.hint": ("Attack from here, or `pass`.", "その場で攻撃するか、`パス` してください。"),
    "no_way": ("{who} has no open path to {square}.", "{who}が{square}まで通れる道がありません。"),
    "no_way.hint": ("Enemies and obstacles bar the way; allies do not. Choose another square.", "敵と障害物は通れません（味方は通れます）。別のマスを選んでください。"),
    "too_far": ("{square} is {squares:#square} away, and {who} has {left} left.", "{square}までは{squares}マスですが、{who}の残り移動力は{left}です。"),
    "too_far.hint": ("Choose a nearer square. A diagonal counts as 2.", "もっと近いマスを選んでください。斜めは2マスと数えます。"),
    "occupied": ("{other} is on {square}.", "{square}には{other}がいます。"),
    "occupied.hint": ("Choose a free square.", "空いているマスを選んでください。"),
    "obstacle": ("{square} is taken up by terrain: {terrain}.", "{square}には{terrain}があります。"),
    "obstacle.hint": ("Choose a free square, or clear it with `terrain clear {square}`.", "空いているマスを選ぶか、`地形 撤去 {square}` で撤去してください。"),
    "no_square_will_do": ("{who} can reach no square from which to do that.", "{who}が行ける範囲に、それができるマスはありません。"),
    "no_square_will_do.hint": ("Name one with --from SQUARE, or `move` closer.", "--移動 マス で指定するか、`移動` で近づいてください。"),
    "not_adjacent": ("{who} is not next to {target}; a diagonal does not count.", "{who}は{target}に隣接していません（斜めは隣接になりません）。"),
    "not_adjacent.hint": ("Move next to them first, with --from auto where the line takes it.", "先に隣へ移動してください。--移動 の使える行動なら --移動 自動 で近づけます。"),
}  # fmt: skip
