"""Settling the conflicts of `overturn`, `amend` and `insert` by questions."""

from msgspec.structs import replace

from keeperlog.cli.prompt.answers import chosen, keys_text, menu_of, menu_text, plain_menu
from keeperlog.cli.prompt.asking import Asker, Cancelled
from keeperlog.cli.prompt.dice import damage_text, rolls_at_the_table, totals_typed, with_faces
from keeperlog.cli.prompt.keyboard import Question
from keeperlog.domain.analysis.preview import preview
from keeperlog.domain.commands import Command, Cover, Damage, Response
from keeperlog.domain.engine.dice import Need
from keeperlog.domain.history.entry import Conflict
from keeperlog.domain.history_commands import Overturn, Revision
from keeperlog.domain.model.state import State
from keeperlog.domain.model.steps import Target
from keeperlog.domain.names import normalised
from keeperlog.domain.refusal import Invalid
from keeperlog.notation.lines import parse_line
from keeperlog.projections.text.layout import line
from keeperlog.projections.views.changes import OPEN_HITS
from keeperlog.projections.views.entries import awaited_text
from keeperlog.projections.views.initiative import awaited_in
from keeperlog.projections.wording import say


def settled(revision: Revision, conflict: Conflict, state: State | None, asker: Asker) -> Revision:
    """Adds one more decision to a revision. Open hits come first: dropping would take all that they hold up."""
    refusals = (*(replay.refusal for replay in conflict.changes.replays), conflict)
    open_hit = next((each for each in refusals if each and each.reason in OPEN_HITS), None)
    if state and state.pending and (open_hit or not conflict.changes.known):
        answer = _answer(state.pending, state.hits[0].awaits_damage, state, asker)
    elif open_hit:
        answer = _answer(str(open_hit.facts["who"]), open_hit.reason == "history.needs_damage", None, asker)
    else:
        return _way_out(revision, asker)
    return replace(revision, then=(*revision.then, answer))


def _answer(who: str, damage: bool, state: State | None, asker: Asker) -> Command:
    lang, columns = asker.lang, asker.columns
    heading = [line(say(lang, "play.whose_damage" if damage else "play.whose_answer", who=who), style="heading")]
    if damage:
        rolled = damage_text(state, lang) if state else [line(say(lang, "play.how_to_total"), style="dim")]
        return asker.until(Question([*heading, *rolled]), lambda typed: _total(typed, who))
    menu = menu_of(state, lang) if state else plain_menu(who, lang)
    heading = awaited_text(awaited_in(state), lang)[:1] if state else heading
    question = Question([*heading, *menu_text(menu, columns)], keys=menu)
    answer = asker.until(question, lambda typed: _allowed(chosen(menu, typed) or _response(typed), state))
    return _with_table_die(answer, state, asker) if state else answer


def _total(typed: str, who: str) -> Command:
    totals = totals_typed(typed)
    return _response(typed) if totals is None else Damage(totals, by=who)


def _response(typed: str) -> Command:
    answer = parse_line(typed).statement if len(typed.strip()) > 1 else None
    if not isinstance(answer, Response | Cover):
        raise Invalid("play.not_an_answer")
    return answer


def _allowed(answer: Command, state: State | None) -> Command:
    if state:
        preview(state, answer)
    return answer


def _with_table_die(answer: Command, state: State, asker: Asker) -> Command:
    check = next(iter(preview(state, answer).checks), None)
    if check is None or answer.rolls or not rolls_at_the_table(state, check.who):
        return answer
    faces = asker.faces(
        Need(check.who, check.purpose, 1, 100, check.skill, Target(check.target, check.steps)), 1, state
    )
    return with_faces(answer, check.purpose, faces) if faces else answer


def _way_out(revision: Revision, asker: Asker) -> Revision:
    lang = asker.lang
    ways: dict[str, tuple[str, Revision | None]] = {}
    if not revision.drop_conflicts:
        ways["1"] = say(lang, "play.drop_them"), replace(revision, drop_conflicts=True)
    if isinstance(revision, Overturn) and not revision.from_now:
        ways["2"] = say(lang, "play.from_now"), replace(revision, from_now=True)
    ways["3"] = say(lang, "play.leave_it"), None

    def read(typed: str) -> Revision | None:
        if normalised(typed) not in ways:
            raise Invalid("play.not_a_way", keys=", ".join(ways))
        return ways[normalised(typed)][1]

    labels = keys_text(((key, label) for key, (label, _) in ways.items()), asker.columns)
    if way := asker.until(Question([line(say(lang, "play.which_way"), style="heading"), *labels], keys=ways), read):
        return way
    raise Cancelled
