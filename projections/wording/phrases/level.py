"""How well a check went."""

PHRASES = {
    "critical": ("critical", "クリティカル"),
    "special": ("special", "スペシャル"),
    "success": ("success", "成功"),
    "failure": ("failure", "失敗"),
    "fumble": ("fumble", "ファンブル"),
}  # fmt: skip
