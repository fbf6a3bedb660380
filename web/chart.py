"""The campaign's chart, for the page and the replay."""

from itertools import takewhile

from msgspec import Struct

from keeperlog.projections.readers.reader import Reader
from keeperlog.projections.views.campaign import CampaignView, campaign_view
from keeperlog.projections.wording import Lang
from keeperlog.web.messages import Asking
from keeperlog.web.seats import Seat


class Charted(Struct, frozen=True):
    """`here` is this combat's id, and `tokens` open each of the other fights in the same view."""

    campaign: CampaignView
    here: str
    tokens: dict[str, str] = {}


def chart_of(reader: Reader, *, onward: bool = False) -> Charted:
    """Charts the fights up to this one. With `onward`, those that have begun since, but none that is being prepared."""
    chain = reader.chain(onward=onward)
    after = chain.index(reader) + 1
    return Charted(campaign_view([*chain[:after], *takewhile(lambda each: each.state.round, chain[after:])]), reader.id)


def campaign(seat: Seat, lang: Lang, asked: Asking) -> Charted:
    """Each investigator's HP and SAN through those of the linked fights that the token may reach."""
    chart = chart_of(seat.reader, onward=True)
    linked = {fight.combat for fight in chart.campaign.fights} - {chart.here}
    clients = seat.seats.host.of_each_combat(archived=True) if linked else []
    tokens = {each.reader.id: seat.seats.at(each, seat.role).token for each in clients if each.reader.id in linked}
    return Charted(chart.campaign, chart.here, tokens)
