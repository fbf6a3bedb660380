"""The steps that many targets share. A `.why` phrase is the fuller form."""

PHRASES = {
    "skill": ("{skill}", "〈{skill}〉"),
    "stat": ("{stat} x{times}", "{stat}×{times}"),
    "stat.why": ("{stat} {score} x {times}", "{stat} {score}の{times}倍"),
    "effect": ("{title}", "{title}"),
    "effect.why": ("the effect {title}", "効果「{title}」"),
    "ruling": ("ruling", "KP裁定"),
    "cap": ("the bonus's ceiling", "ボーナスの上限"),
    "ceiling": ("the ceiling of any target", "目標値の上限"),
    "contest": ("{active} against {passive}", "{active}対{passive}"),
    "contest.why": ("50 + 5 x ({active} - {passive})", "50 + 5 x（能動{active} - 受動{passive}）"),
    "sanity": ("SAN", "SAN"),
    "sanity.why": ("current SAN", "現在の正気度"),
    "gear": ("{item}", "{item}"),
    "gear.why": ("hampered by {item}", "{item}の着用による修正"),
    "stray_rate": ("stray rate", "誤射率"),
    "stray_rate.why": ("the weapon's stray rate", "この武器の誤射率"),
    "aimed_stray": ("aimed", "狙う"),
    "hurried_stray": ("just reloaded", "リロード直後"),
}  # fmt: skip
