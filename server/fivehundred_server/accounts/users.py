"""Making, changing and deleting users. Each starts as a guest, and may add an account."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_words import m

from ..archive.filing import anonymise_players, delete_tries, move_games, move_tries
from ..clock import Clock
from ..db.database import AnyRow, Database, lock_user, upsert
from ..db.schema import PEOPLE, accounts, games, results, tokens, users
from ..practice.puzzles import move_puzzle_tries
from ..protocol.ids import new_id
from ..protocol.limits import NAME_LENGTH
from ..protocol.refusals import Forbidden, NameTaken, NotFound
from ..protocol.text import harmless
from ..protocol.users import Person
from ..push.subscriptions import end_subscriptions
from .names import clean_username, is_same_name, likeness, looks_like
from .passwords import Passwords
from .tokens import BANNED, MOST_DEVICES, Tokens

_GUEST = " (guest)"
_BATCH = 50
_MOST_NAMESAKES = 200

_USERS = PEOPLE.add_columns(users.c.banned, accounts.c.password_hash)


class Users:
    def __init__(self, database: Database, tokens: Tokens, passwords: Passwords, clock: Clock) -> None:
        self._database, self._tokens, self._passwords, self._clock = database, tokens, passwords, clock

    async def add_guest(self, name: str, bot: bool, member: bool = False) -> tuple[str, Person]:
        user = Person(new_id(), name, bot)
        row = {"id": user.id, "name": name, "likeness": likeness(name), "bot": bot, "banned": False}
        async with self._database.transaction() as connection:
            await connection.execute(insert(users).values(**row, member=member, created_at=self._clock()))
            await _check_is_free(connection, name)
            token = await self._tokens.issue(connection, user.id)
        await self._tokens.warm(token)
        return token, user

    async def rename(self, user: Person, name: str) -> Person:
        if user.username:
            raise Forbidden(m.refusal.goes_by_username())
        async with self._database.transaction() as connection:
            await connection.execute(
                update(users).where(users.c.id == user.id).values(name=name, likeness=likeness(name))
            )
            await _check_is_free(connection, name)
        await self._tokens.refresh([user.id])
        return Person(user.id, name, user.bot)

    async def register(self, user: Person, typed: str, password: str) -> Person:
        username = clean_username(typed)
        named = {"likeness": likeness(username)}
        stored = await self._passwords.hash(password)
        async with self._database.transaction() as connection:
            row = upsert(connection, accounts).values(
                user_id=user.id, username=username, password_hash=stored, **named
            )
            if added := (await connection.execute(row.on_conflict_do_nothing())).rowcount:
                await connection.execute(
                    update(users)
                    .where(users.c.id == user.id)
                    .values(name=username, merged_into=None, **named)
                )
        if not added:
            # The same request again, after its answer was lost, finishes the work.
            held = await self._row(users.c.id == user.id)
            if held is None or held.username is None:
                raise NameTaken(m.refusal.username_taken(username=username))
            if held.username != username or not await self._passwords.matches(held.password_hash, password):
                raise Forbidden(m.refusal.has_account(username=held.username))
        await self._tokens.refresh([user.id])
        await self._mark_lookalike_guests(username)
        return Person(user.id, username, user.bot, username)

    async def sign_in(self, username: str, password: str) -> tuple[str, Person]:
        row = await self._row(accounts.c.likeness == likeness(username))
        if row is None or not await self._passwords.matches(row.password_hash, password):
            raise Forbidden(m.refusal.wrong_sign_in())
        if row.banned:
            raise Forbidden(BANNED)
        await self._tokens.revoke(row.id, keep=MOST_DEVICES - 1)
        async with self._database.transaction() as connection:
            unchanged = (accounts.c.user_id == row.id) & (accounts.c.password_hash == row.password_hash)
            # A write, so that a change of password either comes first or finds this token to revoke.
            held = await connection.execute(update(accounts).where(unchanged).values(username=row.username))
            if not held.rowcount:
                raise Forbidden(m.refusal.password_changed())
            token = await self._tokens.issue(connection, row.id)
        await self._tokens.warm(token)
        return token, Person(*row[:4])

    async def merge(self, guest: Person, account: Person) -> bool:
        """Give an account a guest's games, and those still to be filed. False if they are no guest.

        The guest's row stays, to tell filing where their games go, until it is pruned like any other.
        `account` may be a guest too, whose link has been opened on this guest's device.
        """
        registered = select(accounts.c.user_id).where(accounts.c.user_id == guest.id)
        is_there = select(users.c.id).where(users.c.id == account.id, users.c.merged_into.is_(None))
        async with self._database.transaction() as connection:
            # The lock comes first, so that a registration either is seen here or undoes this.
            for user in sorted([guest.id, account.id]):
                await lock_user(connection, user)
            if await connection.scalar(registered) or not await connection.scalar(is_there):
                return False
            # Filing follows one step only, so those who became this guest now point past them.
            theirs = (users.c.id == guest.id) | (users.c.merged_into == guest.id)
            await connection.execute(update(users).where(theirs).values(merged_into=account.id))
        while True:
            async with self._database.transaction() as connection:
                moved = await move_games(connection, guest.id, account.id, _BATCH)
                if not (moved or await move_tries(connection, guest.id, account.id, _BATCH)):
                    await move_puzzle_tries(connection, guest.id, account.id)
                    return True

    async def check_password(self, user: Person, password: str) -> None:
        """Raise `Forbidden` unless this is the user's password. A guest has none, and passes."""
        row = await self._row(users.c.id == user.id)
        if row and row.password_hash and not await self._passwords.matches(row.password_hash, password):
            raise Forbidden(m.refusal.wrong_password())

    async def set_password(self, user: Person, password: str, keeping: str | None = None) -> None:
        """Change the password, and revoke every token but `keeping`."""
        if user.username is None:
            raise Forbidden(m.refusal.guest_has_no_password(name=user.name))
        stored = await self._passwords.hash(password)
        async with self._database.transaction() as connection:
            await connection.execute(
                update(accounts).where(accounts.c.user_id == user.id).values(password_hash=stored)
            )
            await self._tokens.revoke(user.id, but=keeping, within=connection)

    async def set_banned(self, user: Person, banned: bool) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(update(users).where(users.c.id == user.id).values(banned=banned))
            if banned:
                await end_subscriptions(connection, user.id)
            await self._tokens.refresh([user.id], within=connection)

    async def is_banned(self, user: str) -> bool | None:
        """None if there is no such user."""
        row = await self._row(users.c.id == user)
        return None if row is None else bool(row.banned)

    async def banned(self) -> list[Person]:
        return [
            Person(*row)
            for row in await self._database.rows(select(users.c.id, users.c.name).where(users.c.banned))
        ]

    async def called(self, typed: str, banned: bool) -> list[tuple[Person, int]]:
        """Whom an operator may mean, newest first, each with when they came.

        That is the user with this id or username, or else the guests of this name who are so `banned`.
        """
        typed = harmless(typed.encode(errors="replace").decode())
        if not typed:
            return []
        keys = [likeness(name) for name in (typed, typed.lower(), typed + _GUEST)]
        alike = users.c.likeness.in_(keys) & users.c.merged_into.is_(None)
        guests = alike & accounts.c.user_id.is_(None) & (users.c.banned == banned)
        for which in (users.c.id == typed.lower(), accounts.c.likeness == likeness(typed), guests):
            query = _USERS.add_columns(users.c.created_at).where(which).order_by(users.c.created_at.desc())
            rows = await self._database.rows(query.limit(_MOST_NAMESAKES))
            if found := [(Person(*row[:4]), row.created_at) for row in rows if _matches_name(row, typed)]:
                return found
        return []

    async def with_ids(self, ids: Collection[str]) -> list[Person]:
        rows = await self._database.rows(PEOPLE.where(users.c.id.in_(ids)).order_by(users.c.created_at))
        return [Person(*row) for row in rows]

    async def find(self, typed: str) -> Person:
        """The user with this id or username."""
        typed = harmless(typed)
        row = await self._row(users.c.id == typed)
        if row is None:
            row = await self._row(accounts.c.likeness == likeness(typed))
            if row is None or not looks_like(typed, row.username):
                raise NotFound(m.refusal.no_such_player())
        return Person(*row[:4])

    async def find_active(self, typed: str) -> Person:
        """The same, if they can still come: they are not banned, and have an account or a guest's token."""
        person = await self.find(typed)
        has_token = exists().where(tokens.c.user_id == users.c.id) & users.c.merged_into.is_(None)
        if not await self._row(
            (users.c.id == person.id) & ~users.c.banned & (accounts.c.user_id.is_not(None) | has_token)
        ):
            raise Forbidden(m.refusal.can_no_longer_play(name=person.name))
        return person

    async def delete(self, user: Person) -> None:
        # A game that they played both as a guest and with this account is still the guest's.
        for (guest,) in await self._database.rows(select(users.c.id).where(users.c.merged_into == user.id)):
            await self._tokens.revoke(guest)
            while await self._anonymise_batch(guest, last=True):
                pass
        # A few games at a time, while the token still works, so that a deletion cut short can be repeated.
        while await self._anonymise_batch(user.id, last=False):
            pass
        await self._tokens.revoke(user.id)
        while await self._anonymise_batch(user.id, last=True):
            pass

    async def _anonymise_batch(self, user: str, last: bool) -> bool:
        """Take the user out of a batch of their games, and say whether there were any.

        If there were none and this is the `last` pass, delete the user.
        """
        theirs = results.c.user_id == user
        async with self._database.transaction() as connection:
            # The lock that filing a game takes too.
            await lock_user(connection, user)
            some = select(games.c.record).join(results).where(theirs).order_by(games.c.id).limit(_BATCH)
            records = list(await connection.scalars(some.with_for_update(of=games)))
            for record in records:
                await anonymise_players(connection, record, [user])
            await connection.execute(
                delete(results).where(theirs, results.c.game_id.in_([r["id"] for r in records]))
            )
            found = bool(records or await delete_tries(connection, user, _BATCH))
            if last and not found:
                await self._tokens.revoke(user, within=connection)
                await connection.execute(delete(users).where(users.c.id == user))
        return found

    async def _mark_lookalike_guests(self, username: str) -> None:
        """Add "(guest)" to guests whose names look like a new username, so that none passes for its owner."""
        alike = select(users.c.id, users.c.name).outerjoin(accounts).where(accounts.c.user_id.is_(None))
        alike = alike.where(users.c.likeness == likeness(username)).order_by(users.c.id).limit(_BATCH)
        after = ""
        while True:
            async with self._database.transaction() as connection:
                rows = list(await connection.execute(alike.where(users.c.id > after)))
                guests = {row.id: row.name for row in rows if looks_like(row.name, username)}
                for guest, name in guests.items():
                    marked = name[: NAME_LENGTH - len(_GUEST)] + _GUEST
                    same = update(users).where(users.c.id == guest, users.c.name == name)
                    await connection.execute(same.values(name=marked, likeness=likeness(marked)))
            if guests:
                await self._tokens.refresh(guests)
            if len(rows) < _BATCH:
                return
            after = rows[-1].id

    async def _row(self, which: ColumnElement[bool]) -> AnyRow | None:
        return await self._database.first(_USERS.where(which))


async def _check_is_free(connection: AsyncConnection, name: str) -> None:
    taken = await connection.scalar(select(accounts.c.username).where(accounts.c.likeness == likeness(name)))
    if taken and looks_like(name, taken):
        raise NameTaken(m.refusal.name_is_registered(name=taken))


def _matches_name(row: AnyRow, typed: str) -> bool:
    names = (row.name, row.name.removesuffix(_GUEST))
    return bool(row.id == typed.lower() or any(is_same_name(typed, name) for name in names))
