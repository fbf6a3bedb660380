"""One round, retold. It is read straight from the log, so it costs the same however long that is."""

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.domain.commands import End
from keeperlog.projections.entries import EntryView, views_of
from keeperlog.projections.entry_text import awaited_text, entry_text
from keeperlog.projections.scene import Scene, scene_of
from keeperlog.projections.scene_text import standing_text
from keeperlog.projections.text import PAGE_WIDTH, Line, line, paragraphs
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang, say
from keeperlog.store.entry import Entry, Played
from keeperlog.store.reading import Reading


class RoundView(Struct, frozen=True):
    round: int
    entries: tuple[EntryView, ...]
    over: bool
    seal: str | None  # that of the `next` or `end` which closed it, as the table saw it then
    scene: Scene  # at its end, or now


def round_view(combat: Reading, number: int | None, viewer: Viewer, lang: Lang) -> RoundView:
    """Without a number, the current round. Round 0 is the setting up."""
    now = combat.state.round
    number = now if number is None else number
    played = list(combat.replay(combat.round(number)))
    closing = _closing(combat, number, played) if number < now or played[-1].state.ended else None
    return RoundView(
        number,
        tuple(views_of(played, viewer, lang)),
        over=closing is not None,
        seal=closing.short_seal if closing and number else None,
        scene=scene_of(played[-1].state, viewer),
    )


def round_text(view: RoundView, lang: Lang, columns: int = PAGE_WIDTH) -> list[Line]:
    # The entry that opens a round bears the seal of the one before.
    told = [each for entry in view.entries for each in entry_text(replace(entry, seal=None), lang, awaited=False)]
    caption = line(say(lang, "ledger.at_the_end" if view.over else "ledger.so_far"), style="heading")
    return paragraphs(
        [line(round_title(view.round, lang), style="heading"), *told],
        [caption, *standing_text(view.scene, lang, columns)] if view.scene.combatants else [],
        [] if view.over else awaited_text(view.scene.awaited, lang),
        [line(say(lang, "ledger.seal", round=view.round, seal=view.seal), style="dim")] if view.seal else [],
    )


def round_title(number: int, lang: Lang) -> str:
    return say(lang, "ledger.round", round=number) if number else say(lang, "ledger.setting_up")


def _closing(combat: Reading, number: int, played: list[Played]) -> Entry:
    ending = next((each.entry for each in played if isinstance(each.entry.command, End)), None)
    return ending or combat.opening(number + 1)
