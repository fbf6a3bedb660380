"""The short-term madness table (STATE-8)."""

PHRASES = {
    "1": ("faints or screams", "気絶、または金切り声"),
    "2": ("flees in panic", "パニックで逃げ出す"),
    "3": ("hysterics", "ヒステリー"),
    "4": ("babbles", "意味不明なことを口走る"),
    "5": ("rooted by a phobia", "恐怖症で立ちすくむ"),
    "6": ("turns violent", "暴力の衝動"),
    "7": ("hallucinates", "幻覚"),
    "8": ("echoes others", "周りの言動をまねる"),
    "9": ("a strange appetite", "異様な食欲"),
    "10": ("stupor", "昏迷"),
}  # fmt: skip
