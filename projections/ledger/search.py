"""`search`: the entries in force whose line or telling holds some text, whatever its case or width."""

from keeperlog.domain.refusal import Invalid
from keeperlog.projections.ledger.listing import found_among, in_force
from keeperlog.projections.ledger.log import LogView
from keeperlog.projections.ledger.rows import folded, search_text
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.store.combat import Combat
from keeperlog.store.store import Store


def search_view(store: Store, combat: Combat, text: str, viewer: Viewer, lang: Lang) -> LogView:
    if not (wanted := folded(text).strip()):
        raise Invalid("ledger.empty_search")
    if viewer == "keeper":
        from keeperlog.projections.ledger.index import entries_holding

        found = found_among(combat, entries_holding(store, combat, wanted), viewer, lang)
        return LogView(tuple(each.view for each in found))
    # The tables hold the keeper's text, so even a miss there would tell the players something.
    seen = (each.view for each in found_among(combat, in_force(combat.line()), viewer, lang))
    return LogView(tuple(view for view in seen if wanted in search_text(view.command, view.events)))
