"""The tickets behind the web table's links, for a front end, which may not reach the store itself."""

from keeperlog.store.tickets import Ticket, Tickets

__all__ = ["Ticket", "Tickets"]
