"""The routes for guests, accounts, signing in and out, and deleting a user."""

from dataclasses import dataclass

from aiohttp import web

from fivehundred_words import m

from ..accounts.device_links import DeviceLinks
from ..accounts.invitations import Invitations
from ..accounts.names import likeness
from ..accounts.tokens import BANNED, Tokens, hashed
from ..accounts.users import Users
from ..daily.deals import DailyDeals
from ..groups.groups import Groups
from ..moderation.policy import Moderation
from ..pads.pads import Pads
from ..protocol.refusals import Forbidden, Stale
from ..protocol.text import clean_name, harmless
from ..protocol.users import UNNAMED, Person, shown_name
from ..push.subscriptions import Subscriptions
from ..quotas import Quotas
from ..tables.runtime.tables import Tables
from ..tournaments.runtime.tournaments import Tournaments
from .routing import Call, Route, Routes, limit_guesses
from .shapes import (
    Confirmation,
    Credentials,
    DeviceCode,
    DeviceLink,
    DeviceOffer,
    Done,
    Me,
    NewDevice,
    NewGuest,
    NewName,
    NewPassword,
    SignedIn,
)
from .token_cookie import TokenCookie, recent_users


@dataclass(frozen=True)
class AccountRoutes(Routes):
    users: Users
    tokens: Tokens
    invitations: Invitations
    tables: Tables
    tournaments: Tournaments
    pads: Pads
    groups: Groups
    daily: DailyDeals
    device_links: DeviceLinks
    quotas: Quotas
    cookie: TokenCookie
    subscriptions: Subscriptions
    moderation: Moderation

    @Route("POST /api/guests", "Make a guest", token="none", status=201, open=True)
    async def _new_guest(self, call: Call, body: NewGuest) -> SignedIn:
        self.quotas.guests.spend(call.address)
        for user in recent_users(call.request):
            if await self.users.is_banned(user):
                raise Forbidden(BANNED)
        is_member = await self.invitations.check_code(body.code)
        return SignedIn(*await self.users.add_guest(clean_name(body.name), body.bot, is_member))

    @Route("POST /api/sessions", "Sign in, and keep a guest's games", status=201, open=True)
    async def _sign_in(self, call: Call, body: Credentials) -> SignedIn:
        username = clean_name(body.username)
        self._count_attempt(call.address, username)
        token, account = await self.users.sign_in(username, body.password)
        # A program's games are not a person's, nor the other way about.
        if call.caller and call.caller.username is None and call.caller.bot == account.bot:
            await self.subscriptions.transfer(hashed(call.token), account.id, hashed(token))
            await self._merge(call.caller, account)
        return SignedIn(token, account)

    async def _merge(self, guest: Person, account: Person) -> None:
        """Move all that a guest has to an account. Their token goes last, so that a retry finishes this."""
        if await self.users.merge(guest, account):
            await self.moderation.transfer(guest, account)
            await self.tables.transfer(guest, account)
            await self.tournaments.transfer(guest, account)
            await self.pads.transfer(guest, account)
            await self.groups.transfer(guest, account)
            await self.daily.transfer(guest, account)
            await self.tables.forget(guest)  # Or a rematch would keep a seat for them.
            await self.tokens.revoke(guest.id)

    @Route("POST /api/me/device-link", "Make a guest's link to a second device", token="required", status=201)
    async def _new_device_link(self, call: Call) -> DeviceLink:
        self.quotas.device_links.spend(call.user.id)
        return DeviceLink(*await self.device_links.make(call.user, call.token))

    @Route("POST /api/devices/check", "Whose link this is", open=True)
    async def _check_device_link(self, call: Call, body: DeviceCode) -> DeviceOffer:
        with limit_guesses(call.request, self.quotas):
            user, own = await self.device_links.whose(body.code), call.caller
        is_someone = own and (own.id == user.id or await self.device_links.has_anything(own))
        return DeviceOffer(user, own if is_someone else None)

    @Route("POST /api/devices", "Spend a guest's link on this device", status=201, open=True)
    async def _new_device(self, call: Call, body: NewDevice) -> SignedIn:
        offer = await self._check_device_link(call, body)
        user, own = offer.user, offer.own
        if own and own.id == user.id:
            return SignedIn(call.token, user)
        guest = own if own and own.username is None else None
        # Never unasked: it may be a relative's tablet, or a stranger's link.
        if guest and body.merge is None:
            raise Stale(m.device_refusal.has_a_guest(name=shown_name(guest.name)))
        token = await self.device_links.spend(body.code, user)
        if guest and body.merge and guest.bot == user.bot:
            await self._merge(guest, user)
        return SignedIn(token, user)

    @Route("DELETE /api/sessions/current", "Sign out", token="required", answer=Done)
    async def _sign_out(self, call: Call) -> web.Response:
        # A guest has no way back, but by another device.
        if call.user.username is None and await self.tokens.count(call.user.id) == 1:
            await self.tournaments.remove_everywhere(call.user)
            await self.groups.forget(call.user)
        await self.tokens.revoke(call.user.id, only=call.token)
        return self.cookie.cleared(call.request, Done(True))

    @Route("GET /api/me", "Whose token this is", token="required")
    async def _me(self, call: Call) -> Me:
        return self._as_me(call.user)

    def _as_me(self, user: Person) -> Me:
        return Me(user, user.id in self.moderation.operators, user.id in self.moderation.silenced)

    @Route("POST /api/me/name", "Change a guest's name", token="required")
    async def _rename(self, call: Call, body: NewName) -> Me:
        self.quotas.guests.spend(call.address)
        self._check_may_be_called(call.user, body.name)
        return await self._renamed(call.user, await self.users.rename(call.user, clean_name(body.name)))

    @Route("POST /api/me/account", "Add a username and password", token="required", status=201)
    async def _register(self, call: Call, body: Credentials) -> Me:
        self._count_attempt(call.address, call.user.id)
        self._check_may_be_called(call.user, body.username)
        account = await self.users.register(call.user, body.username, body.password)
        return await self._renamed(call.user, account)

    def _check_may_be_called(self, user: Person, typed: str) -> None:
        if user.name != harmless(typed):
            self.moderation.check_may_write(user)

    async def _renamed(self, before: Person, now: Person) -> Me:
        # Each user has only these two such changes, so they cannot fill a tournament's log.
        if before.name == UNNAMED or now.username:
            await self.tournaments.transfer(before, now)
        return self._as_me(now)

    @Route("POST /api/me/password", "Change the password", token="required")
    async def _new_password(self, call: Call, body: NewPassword) -> Done:
        await self._confirm(call, body.password)
        await self.users.set_password(call.user, body.new_password, keeping=call.token)
        return Done(True)

    @Route("DELETE /api/me", "Delete this user", token="required", answer=Done)
    async def _delete(self, call: Call, body: Confirmation) -> web.Response:
        await self._confirm(call, body.password)
        await self.tournaments.forget(call.user)
        await self.pads.forget(call.user)
        await self.groups.forget(call.user)
        await self.tables.forget(call.user)
        await self.users.delete(call.user)
        return self.cookie.cleared(call.request, Done(True))

    async def _confirm(self, call: Call, password: str) -> None:
        # By id, so that what strangers try at signing in never counts against someone who is signed in.
        self._count_attempt(call.address, call.user.id)
        await self.users.check_password(call.user, password)

    def _count_attempt(self, address: str, username: str) -> None:
        """Count a password attempt against its quotas.

        The tight one is for an address and a username together, so that a stranger cannot lock a player out.
        """
        self.quotas.attempts.spend(f"{address} {likeness(username)}")
        self.quotas.address_attempts.spend(address)
        self.quotas.username_attempts.spend(likeness(username))
