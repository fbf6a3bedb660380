"""How well a check went."""

PHRASES = {
    "critical": ("critical", "決定的成功"),
    "special": ("special", "スペシャル"),
    "success": ("success", "成功"),
    "failure": ("failure", "失敗"),
    "fumble": ("fumble", "致命的失敗"),
}  # fmt: skip
