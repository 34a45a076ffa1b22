"""The operator's routes, each of which calls the console.

None makes a backup or restores one, resets a password or makes an operator. A backup holds the hidden cards
of games in play, and a new password would give a player's seat.
"""

from dataclasses import dataclass, replace

from fivehundred_words import m

from ..http.routing import Call, Route, Routes, whole_number
from ..http.shapes import Done
from ..protocol import operating as wire
from ..protocol.refusals import BadRequest
from ..quotas import Quotas
from .agent import Agent
from .console import Console

_AT = "/api/operator"
_USER = f"{_AT}/users/{{user}}"
_BEFORE = {"before": "The `next` of the page before"}
_CLOSED = {None: None, "open": False, "closed": True}


@dataclass(frozen=True)
class OperatorRoutes(Routes):
    console: Console
    agent: Agent
    quotas: Quotas

    def routes(self) -> list[Route]:
        """The guard is put on here, so that no route can be written without it."""
        return [replace(route, token="operator") for route in super().routes()]

    def _acting(self, call: Call) -> Console:
        self.quotas.operator_orders.spend(call.user.id)
        return self.console.acting_as(call.user)

    @Route(
        f"GET {_AT}/health", "People, tables, the stores, the last backup, the certificate and the version"
    )
    async def _health(self, call: Call) -> wire.Health:
        return await self.console.acting_as(call.user).health()

    @Route(f"GET {_AT}/tables", "The unfinished tables, private ones too")
    async def _tables(self, _: Call) -> wire.ListedTables:
        return await self.console.tables()

    @Route(f"POST {_AT}/tables/{{table}}/close", "Abandon a table's game")
    async def _close_table(self, call: Call) -> Done:
        await self._acting(call).close_table(call.path["table"])
        return Done(True)

    @Route(f"GET {_AT}/people", "Who is connected")
    async def _people(self, call: Call) -> wire.Everyone:
        return wire.Everyone(await self.console.acting_as(call.user).online())

    @Route(
        f"GET {_AT}/users",
        "Find users",
        query={"name": "An id or a name. With none, all who are banned, silenced or operators."},
    )
    async def _users(self, call: Call) -> wire.FoundUsers:
        return wire.FoundUsers(await self.console.search(call.request.query.get("name", "")))

    @Route(f"POST {_USER}/remove", "Take a user off every table")
    async def _remove(self, call: Call) -> wire.UserStatus:
        status = await self.console.status(call.path["user"])
        await self._acting(call).remove(status.user)
        return status

    @Route(f"PUT {_USER}/ban", "Ban a user")
    @Route(f"DELETE {_USER}/ban", "Let a banned user back")
    async def _ban(self, call: Call) -> wire.UserStatus:
        user = (await self.console.status(call.path["user"])).user
        await self._acting(call).set_banned(user, _is_put(call))
        return await self.console.status(user.id)

    @Route(f"PUT {_USER}/silence", "Keep a user's text from others")
    @Route(f"DELETE {_USER}/silence", "End a user's silence")
    async def _silence(self, call: Call) -> wire.UserStatus:
        user = (await self.console.status(call.path["user"])).user
        await self._acting(call).set_silenced(user, _is_put(call))
        return await self.console.status(user.id)

    @Route(
        f"GET {_AT}/reports",
        "Reports, newest first",
        query=_BEFORE | {"status": "`open` or `closed`. The default is both."},
    )
    async def _reports(self, call: Call) -> wire.AbuseReports:
        if (status := call.request.query.get("status")) not in _CLOSED:
            raise BadRequest(m.operator_refusal.bad_status())
        return await self.console.reports.page(_before(call), _CLOSED[status])

    @Route(f"PUT {_AT}/reports/{{report}}/closed", "Mark a report as dealt with")
    @Route(f"DELETE {_AT}/reports/{{report}}/closed", "Open a report again")
    async def _close_report(self, call: Call) -> Done:
        await self._acting(call).close_report(whole_number(call.path["report"], "report"), _is_put(call))
        return Done(True)

    @Route(f"GET {_AT}/log", "What operators have done, newest first", query=_BEFORE)
    async def _log(self, call: Call) -> wire.ActionLog:
        return await self.console.actions.page(_before(call))

    @Route(f"GET {_AT}/settings", "The policy, the invitation code and the announcement")
    async def _settings(self, _: Call) -> wire.OperatorSettings:
        code, link = await self.agent.invitation()
        return wire.OperatorSettings(
            policy=await self.console.policy(),
            invitation_code=code,
            invitation_link=link,
            announcement=self.agent.standing_announcement(),
        )

    @Route(f"POST {_AT}/settings", "Change the contact, the house rules, or what needs an account")
    async def _change_policy(self, call: Call, body: wire.PolicyChange) -> wire.OperatorSettings:
        await self._acting(call).change_policy(body)
        return await self._settings(call)

    @Route(f"PUT {_AT}/announcement", "Tell everyone")
    async def _announce(self, call: Call, body: wire.NewAnnouncement) -> wire.OperatorSettings:
        await self._acting(call).announce(body.text, body.minutes)
        return await self._settings(call)

    @Route(f"DELETE {_AT}/announcement", "Tell no more newcomers")
    async def _withdraw_announcement(self, call: Call) -> wire.OperatorSettings:
        await self._acting(call).withdraw_announcement()
        return await self._settings(call)

    @Route(f"PUT {_AT}/invitation-code", "Ask newcomers for a code")
    async def _require_code(self, call: Call, body: wire.NewCode) -> wire.OperatorSettings:
        await (console := self._acting(call)).require_code(body.code)
        await console.members_link()
        return await self._settings(call)

    @Route(f"DELETE {_AT}/invitation-code", "Let anyone in")
    async def _drop_code(self, call: Call) -> wire.OperatorSettings:
        await (console := self._acting(call)).drop_code()
        await console.members_link()
        return await self._settings(call)


def _is_put(call: Call) -> bool:
    return call.request.method == "PUT"


def _before(call: Call) -> int | None:
    before = call.request.query.get("before")
    return whole_number(before, "before") if before else None
