"""Settling the conflicts of `overturn`, `amend` and `insert` by questions."""

from msgspec.structs import replace

from keeperlog.cli.prompt.answers import chosen, keys_text, menu_of, menu_text, plain_menu
from keeperlog.cli.prompt.asking import Asker, Cancelled
from keeperlog.cli.prompt.dice import damage_text, rolls_at_the_table, totals_typed, with_faces
from keeperlog.cli.prompt.keyboard import Question
from keeperlog.domain.commands import Command, Cover, Damage, Response
from keeperlog.domain.dice import Need
from keeperlog.domain.evolve import fold as folded
from keeperlog.domain.history_commands import Overturn, Revision
from keeperlog.domain.names import fold
from keeperlog.domain.preview import preview
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.state import State
from keeperlog.domain.steps import Target
from keeperlog.notation.lines import parse_line
from keeperlog.projections.changes import OPEN_HITS
from keeperlog.projections.entry_text import awaited_text
from keeperlog.projections.initiative import awaited_of
from keeperlog.projections.text import line
from keeperlog.projections.wording import say
from keeperlog.store.combat import Combat
from keeperlog.store.entry import Conflict


def settled(revision: Revision, conflict: Conflict, combat: Combat, asker: Asker) -> Revision:
    """The revision with one more decision in it. Open hits come first: dropping would take all that they hold up."""
    state = _stopped_at(conflict, combat)
    refusals = (*(replay.refusal for replay in conflict.changes.replays), conflict)
    open_hit = next((each for each in refusals if each and each.reason in OPEN_HITS), None)
    if state and state.pending and (open_hit or not conflict.changes.known):
        answer = _answer(state.pending, state.hits[0].awaits_damage, state, asker)
    elif open_hit:
        answer = _answer(str(open_hit.facts["who"]), open_hit.reason == "history.needs_damage", None, asker)
    else:
        return _way_out(revision, asker)
    return replace(revision, then=(*revision.then, answer))


def _stopped_at(conflict: Conflict, combat: Combat) -> State | None:
    """Where the new line of history stands, unless that hangs on a die which may not be shown yet."""
    replays = [(replay.verdict, replay.new) for replay in conflict.changes.replays if replay.new]
    if not replays or any(verdict == "unknown" for verdict, _ in replays):
        return None
    return folded(combat.state_before(replays[0][1]), [event for _, entry in replays for event in entry.events])


def _answer(who: str, damage: bool, state: State | None, asker: Asker) -> Command:
    lang, columns = asker.lang, asker.columns
    heading = [line(say(lang, "play.whose_damage" if damage else "play.whose_answer", who=who), style="heading")]
    if damage:
        rolled = damage_text(state, lang) if state else [line(say(lang, "play.how_to_total"), style="dim")]
        return asker.until(Question([*heading, *rolled]), lambda typed: _total(typed, who))
    menu = menu_of(state, lang) if state else plain_menu(who, lang)
    heading = awaited_text(awaited_of(state, "keeper"), lang)[:1] if state else heading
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
        if fold(typed) not in ways:
            raise Invalid("play.not_a_way", keys=", ".join(ways))
        return ways[fold(typed)][1]

    labels = keys_text(((key, label) for key, (label, _) in ways.items()), asker.columns)
    if way := asker.until(Question([line(say(lang, "play.which_way"), style="heading"), *labels], keys=ways), read):
        return way
    raise Cancelled
