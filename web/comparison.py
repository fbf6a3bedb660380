"""What a change to the past would do, laid out as before and after."""

from keeperlog.domain.refusal import Refusal
from keeperlog.projections.text.narration import narrate
from keeperlog.projections.views import changes
from keeperlog.projections.views.differences import difference_words
from keeperlog.projections.wording import Lang, say
from keeperlog.web.messages import Comparison, Outcome, Replayed, Side


def comparison_of(view: changes.ChangesView, conflict: Refusal | None, lang: Lang) -> Comparison:
    """A `conflict` that hangs on a new die is in none of the replays."""
    reasons = {each.reason for each in (conflict, *(replay.refusal for replay in view.replays)) if each}
    unanswered = not reasons.isdisjoint(changes.OPEN_HITS)
    replays = [_replayed(replay, lang) for replay in view.replays if replay.verdict != "same"]
    outcomes = [Outcome(each.who or "", *difference_words(each, lang)) for each in view.differences or ()]
    same = len(view.replays) - len(replays)
    return Comparison(unanswered, replays, same, None if view.differences is None else outcomes)


def _replayed(replay: changes.ReplayView, lang: Lang) -> Replayed:
    refusal = replay.refusal
    return Replayed(
        replay.entry,
        replay.verdict,
        say(lang, f"change.verdict.{replay.verdict}"),
        _side(replay.before, lang),
        _side(replay.after, lang),
        refusal.message if refusal else None,
    )


def _side(version: changes.Version | None, lang: Lang) -> Side | None:
    return Side(version.command, narrate(version.events, lang)) if version else None
