"""Who is reading. Whatever the players read goes through `projections.players` first."""

from typing import Literal

Viewer = Literal["keeper", "players"]
