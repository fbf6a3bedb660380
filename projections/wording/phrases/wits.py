"""What forbids fleeing."""

PHRASES = {
    "closed_in": ("{who} is closed in on all four sides.", "{who}は四方を囲まれていて逃げられません。"),
    "closed_in.hint": ("Open a way first.", "先に退路を開いてください。"),
}  # fmt: skip
