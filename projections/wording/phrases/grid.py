"""Squares that are not on the map."""

PHRASES = {
    "not_a_square": ("`{word}` is not a square.", "「{word}」はマスの指定になっていません。"),
    "not_a_square.hint": ("Give a column letter and a row number, such as C4.", "C4 のように、列の英字と行の数字で指定します。"),
    "off_the_map": ("{word} is off the map.", "{word} はマップの外です。"),
    "off_the_map.hint": ("The map runs from A1 to {last}.", "マップは A1 から {last} までです。"),
    "simple_combat": ("Simple combat has no squares.", "簡易戦闘にマス目はありません。"),
    "simple_combat.hint": ("Leave the square out. An attack can state --moved, --distance and --past.", "マスの指定を外してください。攻撃には --移動距離、--距離、--射線上 で状況を指定できます。"),
}  # fmt: skip
