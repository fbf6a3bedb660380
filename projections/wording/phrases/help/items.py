"""Help: items."""

PHRASES = {
    "job.items": ("Items", "持ち物"),
    "draw": ("Take an item in hand.", "武器や道具を手に構えます。"),
    "draw.example": ("draw revolver", "抜く リボルバー"),
    "stow": ("Put an item away.", "武器や道具をしまいます。"),
    "stow.example": ("stow revolver --in waist", "しまう リボルバー --場所 腰"),
    "drop": ("Let an item fall.", "持ち物を足元に落とします。"),
    "drop.example": ("drop knife", "落とす ナイフ"),
    "pick-up": ("Pick an item up from the floor.", "落ちている物を拾います。"),
    "pick-up.example": ("pick-up knife --from auto", "拾う ナイフ --移動 自動"),
    "hand": ("Hand an item to someone adjacent.", "隣の人に物を手渡します。"),
    "hand.example": ("hand knife Sho", "渡す ナイフ ショウ"),
    "toss": ("Throw an item to an ally.", "味方に物を投げ渡します。"),
    "toss.example": ("toss knife Sho", "投げ渡す ナイフ ショウ"),
    "apply": ("Use an item, on yourself or another.", "自分や相手に道具を使います。"),
    "apply.example": ("apply first-aid-kit Sho", "使う 救急キット ショウ"),
    "reload": ("Reload a gun.", "銃に弾を込めます。"),
    "reload.example": ("reload", "装填"),
    "repair": ("Work on a jammed or broken gun.", "故障した銃を直します。"),
    "repair.example": ("repair --with mechanical-repair", "修理 --技能 機械修理"),
}  # fmt: skip
