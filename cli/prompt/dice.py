"""Asking the table for its dice. A line is tried again with each answer, and nothing is written until it has all."""

import re
from collections import Counter
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from keeperlog.cli.prompt.keyboard import Question
from keeperlog.domain import commands as c
from keeperlog.domain.commands import Attack, Command, Damage, Given
from keeperlog.domain.engine.dice import Need
from keeperlog.domain.model.state import State
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.domain.rules.harm.damage import PLAYERS_DICE, players_formulas
from keeperlog.notation import bcdice
from keeperlog.notation.lines import Request, parse_line
from keeperlog.notation.spelling import narrow
from keeperlog.projections.text.descriptions import remarked
from keeperlog.projections.text.layout import Line, Span, line
from keeperlog.projections.text.terms import is_worded, purpose_text, term
from keeperlog.projections.wording import Lang, say

_NUMBERS = re.compile(r"-?[0-9]{1,9}(?:[\s,、]+-?[0-9]{1,9})*")
_PERCENTILE = re.compile("[0-9]{2}|100")
_CHECKED = (c.Attack, c.Counter, c.Dodge, c.Parry, c.SeeThrough, c.Cover, c.Heal, c.Check)


class TableDice:
    """One line, with the faces that it has been given so far."""

    def __init__(self, command: Command, state: State) -> None:
        self.command = command
        self._state = state
        self._released: Counter[str] = Counter()  # for each purpose, the throws that were left to the engine
        self._met: Counter[str] = Counter()  # and those that came to it in this attempt
        self._last: Need | None = None

    def withhold(self, need: Need) -> bool:
        if need is not self._last:  # it is asked for each die of a throw
            self._met[need.purpose] += 1
            self._last = need
        if self._met[need.purpose] <= max(self._released[need.purpose], self._gaps(need.purpose)):
            return False
        summed = isinstance(self.command, Damage) and need.purpose in PLAYERS_DICE
        return not summed and rolls_at_the_table(self._state, need.who)

    def answer(self, need: Need, faces: tuple[int, ...]) -> None:
        """With no faces, the engine rolls."""
        met = self._met[need.purpose]
        if faces:
            # Faces are taken in order, so the engine's earlier throws of this purpose keep their places.
            gaps = (None,) * (met - 1 - self._gaps(need.purpose))
            self.command = with_faces(self.command, need.purpose, (*gaps, *faces))
        else:
            self._released[need.purpose] = met
        self._met.clear()

    def rolls_to_come(self, need: Need) -> int:
        """Counts the shots of a volley from this one on, since they may be rolled together."""
        if not (isinstance(self.command, Attack) and need.purpose == "hit"):
            return 1
        made = (face for given in self.command.rolls if given.purpose in ("", "hit") for face in given.faces)
        return max(self.command.shots - sum(face is not None for face in made) - self._met["hit"] + 1, 1)

    def _gaps(self, purpose: str) -> int:
        return sum(given.faces.count(None) for given in self.command.rolls if given.purpose == purpose)


def rolls_at_the_table(state: State, who: str) -> bool:
    return who in state.combatants and "table-dice" in state.combatants[who].sheet.traits


def with_faces(command: Command, purpose: str, faces: tuple[int | None, ...]) -> Command:
    earlier = (face for given in command.rolls if given.purpose == purpose for face in given.faces)
    others = (given for given in command.rolls if given.purpose != purpose)
    return replace(command, rolls=(*others, Given(purpose, (*earlier, *faces))))


def request_typed(typed: str) -> Request:
    """Reads a line, which may end in the dice of its check: `dodge 42`. Two digits tell them from any other number."""
    words = typed.split()
    dice = len(list(takewhile(lambda word: _PERCENTILE.fullmatch(narrow(word)), reversed(words))))
    for count in range(dice, 0, -1):  # the first of them may be an option's value
        with suppress(Refusal):
            request = parse_line(typed.rsplit(maxsplit=count)[0])
            if isinstance(request.statement, _CHECKED):
                faces = tuple(int(word) or 100 for word in words[-count:])
                return replace(request, statement=with_faces(request.statement, "", faces))
    return parse_line(typed)


def die_question(need: Need, missing: int, state: State, lang: Lang, shots: int = 1) -> Question:
    what = purpose_text(need.purpose, lang)
    if need.target and need.purpose == "stray":  # BCDice would call it a success
        asked, command = say(lang, "play.stray", who=need.who, target=need.target.value), f"1D100 {what}"
    elif need.target:
        # BCDice's CC is critical on 1 alone, and its CCB on 1 to 5.
        bot = "CC" if state.book.options.critical == 1 else "CCB"
        asked = say(lang, "play.check", who=need.who, what=what, target=need.target.value)
        command = f"{bot}<={need.target.value} {_skill(need.skill, lang) or what}"
    else:
        what = remarked(what, [_skill(need.skill, lang)] if need.skill else [], lang)
        asked = say(lang, "play.throw", who=need.who, what=what)
        command = f"{missing}D{need.sides} {what}"
    how = say(lang, "play.how_to_answer" if missing == 1 else "play.how_to_answer_each")
    lines = [line(asked, style="heading"), line(how, style="dim")]
    if need.purpose in ("hit", "dodge", "parry") and shots == 1:
        lines.append(line(say(lang, "play.in_the_line"), style="dim"))
    if need.target and shots > 1:
        lines.append(line(say(lang, "play.all_at_once", shots=shots, target=need.target.value), style="dim"))
    return Question(lines, f"{command} > ")


def faces_typed(typed: str, sides: int, missing: int, shots: int = 1) -> tuple[int, ...]:
    """Reads faces, or results pasted from BCDice. Nothing leaves them to the engine.

    They may run ahead to the next rolls of the same purpose: typed, as far as there are `shots`.
    """
    if not typed.strip():
        return ()
    numbers = _numbers(typed)
    faces = numbers or bcdice.faces_in(typed)
    if faces is None:
        raise Invalid("play.not_a_roll", word=typed.strip())
    if numbers and sides == 100:
        faces = tuple(100 if word == "00" else int(word) for word in re.findall("-?[0-9]+", narrow(typed)))
    # `4 2` for one check is a slip, but `2B100<=20` for the first of two stray shots is not.
    pooled = not numbers and sides == 100 and shots == 1 and missing == 1 and bcdice.is_pool(typed)
    if len(faces) < missing or (len(faces) > missing * shots and not pooled):
        raise Invalid("play.face_count", needed=missing * shots, given=len(faces))
    if (unfit := next((face for face in faces if not 1 <= face <= sides), None)) is not None:
        raise Invalid("play.no_such_face", face=unfit, sides=sides)
    return faces


def totals_typed(typed: str) -> tuple[int, ...] | None:
    """None if it is a line like any other, and empty if the engine is to roll."""
    return (_numbers(typed) or bcdice.totals_in(typed)) if typed.strip() else ()


def damage_text(state: State, lang: Lang) -> list[Line]:
    """What the player rolls for the waiting hit."""
    formulas = players_formulas(state, state.hits[0])
    alike = len(formulas) > 1 and len(set(formulas)) == 1
    commands = [f"x{len(formulas)} {formulas[0]}"] if alike else formulas
    rolled = "  ".join(f"{command} {purpose_text('damage', lang)}" for command in commands)
    return [line(Span(rolled, "warn"), "  ", Span(say(lang, "play.how_to_total"), "dim"))]


def _numbers(typed: str) -> tuple[int, ...] | None:
    text = narrow(typed).strip()
    return tuple(map(int, re.findall("-?[0-9]+", text))) if _NUMBERS.fullmatch(text) else None


def _skill(skill: str, lang: Lang) -> str:
    if "*" in skill or skill == "san":
        return skill.upper()
    named = term(lang, "skill", skill)
    return purpose_text(skill, lang) if named == skill and is_worded(f"purpose.{skill}") else named
