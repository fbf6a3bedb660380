"""Which function decides each command."""

from collections.abc import Callable
from typing import Any, TypeVar

from keeperlog.domain.commands import Command
from keeperlog.domain.engine.play import Play

ACommand = TypeVar("ACommand", bound=Command)

HANDLERS: dict[type[Command], Callable[[Play, Any], None]] = {}


def decides(handler: Callable[[Play, ACommand], None]) -> Callable[[Play, ACommand], None]:
    """Makes a function the handler of the command that its `command` parameter is annotated with."""
    HANDLERS[handler.__annotations__["command"]] = handler
    return handler
