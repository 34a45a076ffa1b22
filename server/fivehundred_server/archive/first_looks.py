"""The coach's first look at an asker's own moves. It lapses from the live store once nobody reads it."""

import json
from typing import Any

from fivehundred.records.review import COACH, HandReview, to_stored

from ..clock import MINUTE
from ..store.interface import Store, update_key

_KEPT_FOR = 10 * MINUTE

Json = dict[str, Any]


class FirstLooks:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, game: str) -> dict[str, list[Json]]:
        """By asker, the hands as `to_stored` gives them."""
        return _read(await self._store.get_key(_key(game), _KEPT_FOR))

    async def add(self, game: str, user: str, hand: HandReview) -> None:
        def with_hand(held: str) -> str:
            looks = _read(held)
            others = (each for each in looks.get(user, ()) if each["hand"] != hand["hand"])
            return json.dumps(looks | {user: [*others, to_stored(hand)]})

        await update_key(self._store, _key(game), with_hand, _KEPT_FOR)


def _key(game: str) -> str:
    return f"first-look:{COACH}:{game}"


def _read(held: str | None) -> dict[str, list[Json]]:
    return json.loads(held) if held else {}
