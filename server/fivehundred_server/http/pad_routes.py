"""The route for score pads."""

from dataclasses import dataclass

from fivehundred_words import m

from ..pads import views
from ..pads.pads import Pads
from ..protocol.pads import Pad
from ..protocol.refusals import NotFound
from ..quotas import Quotas
from .routing import Call, Route, Routes, limit_wrong_ids, whole_number


@dataclass(frozen=True)
class PadRoutes(Routes):
    pads: Pads
    quotas: Quotas

    @Route("GET /api/pads/{pad}", "A score pad", query={"game": "An earlier game's number, from 1"})
    async def _whole(self, call: Call) -> Pad:
        with limit_wrong_ids(call.request, self.quotas, "pad") as pad_id:
            pad = await self.pads.load(pad_id)
        current = len(pad.games)
        game = whole_number(call.request.query.get("game", str(current)), "game")
        if not 1 <= game <= current:
            raise NotFound(m.pad_refusal.no_such_game(game=game, current=current))
        return views.whole(pad, game)
