"""One round, retold. It is read straight from the log, so it costs the same however long that is."""

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.projections.readers.reader import Reader
from keeperlog.projections.text.layout import PAGE_WIDTH, Line, line, paragraphs
from keeperlog.projections.views.entries import EntryView, awaited_text, entry_text, entry_view
from keeperlog.projections.views.scene import Scene, scene_of, standing_text
from keeperlog.projections.wording import Lang, say


class RoundView(Struct, frozen=True):
    round: int
    entries: tuple[EntryView, ...]
    over: bool
    seal: str | None  # that of the `next` or `end` which closed it, as the table saw it then
    scene: Scene  # at its end, or now


def round_view(reader: Reader, number: int | None, lang: Lang) -> RoundView:
    """Tells a round, by default the current one. Round 0 is the setting up."""
    number = reader.state.round if number is None else number
    entries, seal = tuple(entry_view(moment, lang) for moment in reader.round(number)), reader.seal_of(number)
    return RoundView(
        number, entries, seal is not None, seal if number else None, scene_of(reader.state_at(round=number))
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
