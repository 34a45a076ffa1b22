"""The routes for guests, accounts, signing in and out, and deleting a user."""

from aiohttp import web

from ..accounts.invitations import Invitations
from ..accounts.names import likeness
from ..accounts.tokens import Tokens
from ..accounts.users import Users
from ..daily.deals import DailyDeals
from ..protocol.text import clean_name
from ..protocol.users import UNNAMED, Person
from ..quotas import Quotas
from ..tables.runtime.tables import Tables
from ..tournaments.runtime.tournaments import Tournaments
from .routing import Call, Route
from .shapes import Confirmation, Credentials, Done, Me, NewGuest, NewName, NewPassword, SignedIn
from .token_cookie import TokenCookie


class AccountRoutes:
    def __init__(
        self,
        users: Users,
        tokens: Tokens,
        invitations: Invitations,
        tables: Tables,
        tournaments: Tournaments,
        daily: DailyDeals,
        quotas: Quotas,
        cookie: TokenCookie,
    ) -> None:
        self._cookie = cookie
        self._invitations, self._tournaments, self._daily = invitations, tournaments, daily
        self._users, self._tokens, self._tables, self._quotas = users, tokens, tables, quotas

    def routes(self) -> list[Route]:
        return [
            Route(
                "POST /api/guests",
                "Make a guest",
                self._new_guest,
                SignedIn,
                NewGuest,
                201,
                "none",
                open=True,
            ),
            Route(
                "POST /api/sessions",
                "Sign in, and keep a guest's games",
                self._sign_in,
                SignedIn,
                Credentials,
                201,
                open=True,
            ),
            Route("DELETE /api/sessions/current", "Sign out", self._sign_out, Done, token="required"),
            Route("GET /api/me", "Whose token this is", self._me, Me, token="required"),
            Route("POST /api/me/name", "Change a guest's name", self._rename, Me, NewName, token="required"),
            Route(
                "POST /api/me/account",
                "Add a username and password",
                self._register,
                Me,
                Credentials,
                201,
                "required",
            ),
            Route(
                "POST /api/me/password",
                "Change the password",
                self._new_password,
                Done,
                NewPassword,
                token="required",
            ),
            Route("DELETE /api/me", "Delete this user", self._delete, Done, Confirmation, token="required"),
        ]

    async def _new_guest(self, call: Call) -> SignedIn:
        self._quotas.guests.spend(call.address)
        is_member = await self._invitations.check_code(call.body.code)
        return SignedIn(*await self._users.add_guest(clean_name(call.body.name), call.body.bot, is_member))

    async def _sign_in(self, call: Call) -> SignedIn:
        username = clean_name(call.body.username)
        self._count_attempt(call.address, username)
        token, account = await self._users.sign_in(username, call.body.password)
        # A program's games are not a person's, nor the other way about.
        if call.caller and call.caller.username is None and call.caller.bot == account.bot:
            await self._merge(call.caller, account)
        return SignedIn(token, account)

    async def _merge(self, guest: Person, account: Person) -> None:
        """Move all that a guest has to an account. Their token goes last, so that a retry finishes this."""
        if await self._users.merge(guest, account):
            await self._tables.transfer(guest, account)
            await self._tournaments.transfer(guest, account)
            await self._daily.transfer(guest, account)
            await self._tables.forget(guest)  # Or a rematch would keep a seat for them.
            await self._tokens.revoke(guest.id)

    async def _sign_out(self, call: Call) -> web.Response:
        if call.user.username is None:  # A guest has no way back.
            await self._tournaments.remove_everywhere(call.user)
        await self._tokens.revoke(call.user.id, only=call.token)
        return self._cookie.cleared(call.request, Done(True))

    async def _me(self, call: Call) -> Me:
        return Me(call.user)

    async def _rename(self, call: Call) -> Me:
        self._quotas.guests.spend(call.address)
        return await self._renamed(call.user, await self._users.rename(call.user, clean_name(call.body.name)))

    async def _register(self, call: Call) -> Me:
        self._count_attempt(call.address, call.user.id)
        account = await self._users.register(call.user, call.body.username, call.body.password)
        return await self._renamed(call.user, account)

    async def _renamed(self, before: Person, now: Person) -> Me:
        # Each user has only these two such changes, so they cannot fill a tournament's log.
        if before.name == UNNAMED or now.username:
            await self._tournaments.transfer(before, now)
        return Me(now)

    async def _new_password(self, call: Call) -> Done:
        await self._confirm(call)
        await self._users.set_password(call.user, call.body.new_password, keeping=call.token)
        return Done(True)

    async def _delete(self, call: Call) -> web.Response:
        await self._confirm(call)
        await self._tournaments.forget(call.user)
        await self._tables.forget(call.user)
        await self._users.delete(call.user)
        return self._cookie.cleared(call.request, Done(True))

    async def _confirm(self, call: Call) -> None:
        # By id, so that what strangers try at signing in never counts against someone who is signed in.
        self._count_attempt(call.address, call.user.id)
        await self._users.check_password(call.user, call.body.password)

    def _count_attempt(self, address: str, username: str) -> None:
        """Count a password attempt against its quotas.

        The tight one is for an address and a username together, so that a stranger cannot lock a player out.
        """
        self._quotas.attempts.spend(f"{address} {likeness(username)}")
        self._quotas.address_attempts.spend(address)
        self._quotas.username_attempts.spend(likeness(username))
