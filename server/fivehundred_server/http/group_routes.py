"""The route that makes a group. Nothing of one can be read but by a member's socket, and their export."""

from dataclasses import dataclass

from ..groups.groups import Groups
from ..moderation.policy import Moderation
from ..protocol.text import clean_name
from .routing import Call, Route, Routes
from .shapes import MadeGroup, NewGroup


@dataclass(frozen=True)
class GroupRoutes(Routes):
    groups: Groups
    moderation: Moderation

    @Route("POST /api/groups", "Make a group", token="required", status=201)
    async def _create(self, call: Call, body: NewGroup) -> MadeGroup:
        self.moderation.check_may_write(call.user)
        return MadeGroup(await self.groups.create(call.user, clean_name(body.name), body.key))
