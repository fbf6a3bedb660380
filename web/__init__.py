"""The HTTP service and its page. No rules."""

from collections.abc import Iterator

from keeperlog.projections.readers.moment import Viewer
from keeperlog.projections.readers.reader import Reader
from keeperlog.projections.wording import Lang


def replay_page(reader: Reader, viewer: Viewer, lang: Lang) -> Iterator[str]:
    """Writes the HTML export. This front end loads only when that is asked for."""
    from keeperlog.web.replay import page_of

    return page_of(reader, viewer, lang)
