"""Finding the method that answers a button, a menu or a form, by the id of the control."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_type_hints

from bot.gateway.components import read_control_id
from bot.gateway.responder import Responder
from rules.refusal import Stale

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def route(name: str) -> Callable[[Handler], Handler]:
    """Marks the method that answers `control_id(name, *args)`.

    It gets the responder and then the arguments, as integers where it is annotated so.
    """

    def mark(handler: Handler) -> Handler:
        handler.__dict__["route"] = name
        return handler

    return mark


class Router:
    def __init__(self) -> None:
        # Each route's method, and which of its arguments are numbers.
        self._routes: dict[str, tuple[Callable[..., Awaitable[None]], list[bool]]] = {}

    def add(self, cog: object) -> None:
        for name, handler in inspect.getmembers(type(cog), lambda each: hasattr(each, "route")):
            hints, arguments = get_type_hints(handler), list(inspect.signature(handler).parameters)
            numeric = [hints[argument] in (int, int | None) for argument in arguments[2:]]
            self._routes[handler.route] = getattr(cog, name), numeric

    async def dispatch(self, responder: Responder, custom_id: str) -> None:
        name, args = read_control_id(custom_id)
        if name not in self._routes:
            raise Stale
        handler, numeric = self._routes[name]
        read: list[Any] = [
            (int(arg) if arg else None) if is_number else arg
            for arg, is_number in zip(args, numeric, strict=False)
        ]
        await handler(responder, *read)
