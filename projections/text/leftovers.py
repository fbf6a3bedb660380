"""The table's dice and the modifier that a line did not use, in words."""

from keeperlog.domain.events import DiceHeld, LeftUnused
from keeperlog.domain.model.state import Faces
from keeperlog.projections.text.terms import listed, purpose_text
from keeperlog.projections.wording import Lang, say


def held_text(held: DiceHeld, lang: Lang) -> str | None:
    return say(lang, "dice.held", dice=listed(lang, _each(held.faces, lang))) if held.faces else None


def unused_text(unused: LeftUnused, lang: Lang) -> str:
    mod = [say(lang, "dice.unused_mod", mod=f"{unused.mod:+}")] if unused.mod else []
    return say(lang, "dice.unused", what=listed(lang, [*_each(unused.faces, lang), *mod]))


def _each(dice: Faces, lang: Lang) -> list[str]:
    written = {purpose: ",".join(str(face) for face in faces if face) for purpose, faces in dice.items()}
    return [
        say(lang, "dice.faces" if purpose else "dice.bare_faces", purpose=purpose_text(purpose, lang), faces=faces)
        for purpose, faces in written.items()
    ]
