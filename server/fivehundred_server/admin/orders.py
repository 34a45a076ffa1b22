"""The operator's orders, which wait in the live store for every server process to read.

Only a server writes to tables, and only it has the connections, so a command has to ask. Each order is safe
to carry out twice, and every process does so and answers.
"""

from collections.abc import Callable

import msgspec
from msgspec import Struct, field

from ..clock import DAY, MINUTE, Clock
from ..protocol.ids import new_id
from ..protocol.users import Person
from ..store.interface import Store
from ..store.memos import change_memo

LONGEST_STANDING = 45 * DAY
_KEY = "orders"
_MOST_ORDERS = 100


class Order(Struct, frozen=True, kw_only=True, tag=True):
    id: str = field(default_factory=new_id)
    until: int


class RollCall(Order, frozen=True):
    """Say who is connected."""


class Remove(Order, frozen=True):
    user: Person


class ApplyBan(Order, frozen=True):
    """Free a user's seats if the database has them as banned, or else let them into rematches again."""

    user: Person


class Close(Order, frozen=True):
    table: str


class ReadCode(Order, frozen=True):
    """Read the invitation code again, and answer with the link that admits people."""


class Announce(Order, frozen=True):
    """Tell all who connect before `until`. Processes that began after `restart_of` say nothing."""

    text: str
    restart_of: int | None = None


AnyOrder = RollCall | Remove | ApplyBan | Close | ReadCode | Announce


class Online(Struct, frozen=True):
    user: Person
    connections: int
    tables: list[str]


class Answer(Struct, frozen=True):
    refusal: str | None = None
    online: list[Online] = []
    link: str | None = None


class Orders:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    async def standing(self) -> list[AnyOrder]:
        return self._unexpired(await self._store.get_memo(_KEY, LONGEST_STANDING) or "")

    async def post(self, order: AnyOrder) -> None:
        await self._change(lambda held: [*(each for each in held if each.id != order.id), order])

    async def withdraw(self, which: Callable[[AnyOrder], bool]) -> None:
        await self._change(lambda held: [order for order in held if not which(order)])

    async def answer(self, order: Order, process: str, answer: Answer) -> None:
        await self._store.set_memo(f"answer:{order.id}:{process}", _text(answer), MINUTE)

    async def answer_of(self, order: Order, process: str) -> Answer | None:
        held = await self._store.get_memo(f"answer:{order.id}:{process}", MINUTE)
        return msgspec.json.decode(held, type=Answer) if held else None

    async def _change(self, change: Callable[[list[AnyOrder]], list[AnyOrder]]) -> None:
        def changed(held: str) -> str:
            return "\n".join(map(_text, change(self._unexpired(held))[-_MOST_ORDERS:])) + "\n"

        await change_memo(self._store, _KEY, changed, LONGEST_STANDING)

    def _unexpired(self, held: str) -> list[AnyOrder]:
        """An order is a line, so that a newer version's can be passed over."""
        found: list[AnyOrder] = []
        for line in held.split("\n"):
            try:
                found.append(msgspec.json.decode(line, type=AnyOrder))
            except msgspec.DecodeError:
                continue
        return [order for order in found if order.until > self._clock()]


def _text(value: Struct) -> str:
    return msgspec.json.encode(value).decode()
