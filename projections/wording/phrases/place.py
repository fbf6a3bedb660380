"""Where a thing is carried."""

PHRASES = {
    "hand": ("in hand", "利き手"),
    "off-hand": ("in the off hand", "逆手"),
    "waist": ("at the waist", "腰"),
    "leg": ("on a leg", "脚"),
    "arm": ("on an arm", "腕"),
    "back": ("on the back", "背中"),
    "pack": ("in the pack", "荷物"),
    "worn": ("worn", "着用"),
}  # fmt: skip
