"""One player's connection to one server, with their profile: all that a screen is given."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import cast
from urllib.parse import quote_plus

from fivehundred_client import Client, Fairness, Refused, Unreachable
from fivehundred_client.fairness import sealed
from fivehundred_client.protocol import About, Catalogue, Hint, Option, Person, RecentPartner, Row, Rulebook
from fivehundred_words import Message, either, m

from ..errors import Problem
from ..updates import may_knock, ways_in
from ..words.language import is_typed, language, t, text_of, use_language
from ..words.table import find_seat
from .addresses import is_group, is_tournament, normal_id
from .heard import News
from .profile import Profile
from .tournaments import Tournaments

# The least version of the protocol that the screens need.
PROTOCOL = 3

# Spelt out, as typed, or else the server's own.
AnyRules = Mapping[str, object] | str | None


def new_client(url: str, token: str) -> Client:
    return Client(url, token, protocol=PROTOCOL, language=language(), prompts=True)


def lobby_order(own: Iterable[Row], public: Iterable[Row]) -> dict[str, Row]:
    """Rows by id: the player's own, and then the others in the server's order."""
    others = sorted(public, key=lambda row: (row["place"], row["created_at"]))
    return {row["table"]: row for row in (*own, *others)}


def with_players(typed: str | None, players: int | None) -> str:
    """House rules as typed and `--players`, to be checked together: some rules need a certain number."""
    return ", ".join(filter(None, [(typed or "").strip(), f"players={players}" if players else ""]))


def grouped(catalogue: Catalogue) -> list[tuple[str, list[Option]]]:
    """The house rules under their titles, in the order in which they are shown."""
    options = {option["name"]: option for option in catalogue["options"]}
    return [(group["title"], [options[name] for name in group["options"]]) for group in catalogue["groups"]]


def applies(option: Option, rules: Mapping[str, object]) -> bool:
    return not any(all(rules[name] in each[name] for name in each) for each in option.get("unless", ()))


def player_counts(catalogue: Catalogue) -> list[int]:
    option = next(option for option in catalogue["options"] if option["name"] == "players")
    return sorted(cast(int, choice["value"]) for choice in option["choices"])


@dataclass
class Session:
    client: Client
    user: Person
    profile: Profile
    url: str
    # A table's or a tournament's link, or None where nobody else could come, as in solo and the demo.
    invite: Callable[[str], str | None] = lambda _: None
    # What to say beside a link that will not work for everyone.
    caveat: Message | None = None
    # The server's address as others must have it, if they can reach it.
    reach: str | None = None

    def __post_init__(self) -> None:
        self.tournaments, self.news = Tournaments(self.client, self.user["id"]), News(self.profile)
        self._slow_turns: list[Row] = []

    @property
    def invite_caveat(self) -> str | None:
        return text_of(self.caveat) if self.caveat else None

    @property
    def rules_field(self) -> dict[str, object]:
        """The player's house rules as a field of `table.create`. With none, they are the server's."""
        return {"rules": self.profile.rules} if self.profile.rules else {}

    async def choose_language(self, tag: str) -> None:
        """The server's sentences change too, so all that is watched comes again."""
        use_language(tag)
        await self.client.use_language(tag)
        self.profile.keep(language=tag)

    async def choose_rules(self, typed: str | None, players: int | None = None) -> dict[str, object]:
        """Have the server check house rules as typed, and remember them, but not `players`.

        Gives the rules for that many, as a field of `table.create`.
        """
        if typed is not None and is_typed(typed, m.typed_lobby.default()):
            self.profile.keep(rules=None)
        elif typed is not None:
            rules = (await self.rulebook(with_players(self.profile.as_text(typed), players)))["rules"]
            self.profile.keep(rules=await self.for_players(rules) if players else rules)
            return {"rules": rules}
        return {"rules": await self.for_players(self.profile.rules, players)} if players else self.rules_field

    async def for_players(self, rules: AnyRules, players: int | None = None) -> Mapping[str, object]:
        """The same rules for this many, or else for the server's usual number."""
        players = players or (await self.catalogue())["default"]["players"]
        return (await self.rulebook(rules, f"players={players}"))["rules"]

    async def catalogue(self) -> Catalogue:
        """The presets, house rules, table settings and levels of bot that the server publishes."""
        return cast(Catalogue, await self.client.get("/api/rules"))

    async def about(self) -> About:
        """The operator's contact and rules, and what the server keeps."""
        return cast(About, await self.client.get("/api/about"))

    async def what_a_report_sends(self, name: str) -> str:
        return t.report.what_is_sent(name=name, days=(await self.about())["report_days"])

    async def level_names(self) -> list[str]:
        return [level["name"] for level in (await self.catalogue())["levels"]]

    async def rulebook(self, rules: AnyRules, change: str = "") -> Rulebook:
        """These rules, with any typed change, checked and described by the server. With none, its own."""
        fields = {} if rules in (None, {}) else {"rules": rules}
        return cast(Rulebook, await self.client.send("rules.describe", **fields, change=change))

    def about_sets(self, book: Rulebook) -> Iterator[str]:
        """The names of the kept sets of rules, and the link to these rules if others can open it."""
        if self.profile.rule_sets:
            yield t.rule_sets.names(names=list(self.profile.rule_sets))
        if self.reach:
            name = quote_plus(self.profile.set_with(book["text"]))
            query = f"{name and f'name={name}&'}rules={book['text']}"
            yield t.rule_sets.link_is(link=f"{self.reach}/rules?{query}")

    async def own_tables(self) -> list[Row]:
        """The most pressing first, and without those of tournaments, which are reached through those."""
        rows: list[Row] = (await self.client.send("table.mine"))["tables"]
        rows.sort(key=lambda row: (not row.get("your_turn"), row.get("deadline", math.inf)))
        self._slow_turns = [row for row in rows if row.get("slow") and row.get("your_turn")]
        return [row for row in rows if "tournament" not in row]

    def next_game(self, after: str | None) -> Row | None:
        """Another slow game that waits for the player, as of the last `own_tables`."""
        return next((row for row in self._slow_turns if row["table"] != after), None)

    async def all_tables(self) -> list[Row]:
        """The player's own tables and then the public ones, as they are now."""
        own = await self.own_tables()
        public: list[Row] = (await self.client.send("lobby.watch"))["tables"]
        await self.client.send("lobby.unwatch")
        return list(lobby_order(own, public).values())

    async def create(self, settings: Mapping[str, object], seat: int = 0) -> str:
        """Make a table and sit at it, in one step, so that a seat that is refused leaves no table behind."""
        fields = {**self.rules_field, **settings}
        return await self.watch((await self.client.send("table.create", seat=seat, **fields))["table"])

    async def quick_play(self, rules: AnyRules = None, players: int | None = None) -> str:
        """Remembered rules are not sent: they would keep the player from those who also want a game."""
        if isinstance(rules, str):
            is_chosen = rules.strip() and not is_typed(rules, m.typed_lobby.default())
            rules = with_players(self.profile.as_text(rules), players) if is_chosen else None
        if players:
            rules = await self.for_players(rules, players)
        return str((await self.client.send("table.quick", **({"rules": rules} if rules else {})))["table"])

    async def watch(self, table: str) -> str:
        """Watch a table, and give its id as the server spells it."""
        if is_group(table):
            raise Problem(t.group.join_instead())
        await self.client.send("table.watch", table=table)
        return normal_id(table)

    async def look_at(self, place: str) -> str:
        """Watch a table or a tournament. Gives the id to show, which may be the player's table in it."""
        if is_tournament(place):
            return await (await self.tournaments.open(place)).take_seat()
        return await self.watch(place)

    async def enter(self, place: str, seat: str | None = None, partner: str | None = None) -> str:
        """Likewise, to play. `seat` is as typed: its name or number, or `extra` to ask for one more."""
        if is_tournament(place):
            return await (await self.tournaments.open(place, enter=True, partner=partner)).take_seat()
        if is_group(place):
            place = (await self.client.send("group.sit", group=place))["table"]
        if seat and is_typed(seat, m.typed_lobby.extra()):
            await self.client.send("table.knock", table=place)
            return normal_id(place)
        return await self.sit(place, await self.seat_number(place, seat) if seat else None)

    async def seat_number(self, table: str, place: str) -> int:
        """A seat's name is read by the table's own, or by the four-handed game's if it bars spectators."""
        if re.fullmatch("[1-9]", place.strip()):
            return int(place) - 1
        names = [t.form.compass(value=point) for point in "NESW"]
        was_watching = normal_id(table) in self.client.tables
        with suppress(Refused):
            names = self.client.tables[await self.watch(table)]["view"]["settings"]["seat_names"]
            if not was_watching:
                await self.client.send("table.unwatch", table=table)
        if (seat := find_seat(place, names)) is None:
            raise Problem(t.lobby.no_such_seat(typed=place[:40], seats=either(names)))
        return seat

    async def sit(self, table: str, seat: int | None = None) -> str:
        """Sit down. At a full table that is private or waiting, watch instead, and be offered its seats."""
        if seat is not None:
            return await self._take_or_ask(table, seat)
        table = normal_id(table)
        was_watching = table in self.client.tables
        try:
            await self.watch(table)
        except Refused as refusal:
            if not any(action["command"] == "table.join" for action in refusal.actions):
                raise
        if (update := self.client.tables.get(table)) and update["you"]:
            return table
        if update and None not in (view := update["view"])["seats"]:
            may_choose = view["settings"]["private"] or view["phase"] == "waiting"
            if (may_choose and ways_in(update["actions"])) or may_knock(update["actions"]):
                return table
        try:
            await self.client.send("table.join", table=table)
        except Refused:
            if update and not was_watching:
                await self.client.send("table.unwatch", table=table)
            raise
        return table

    async def _take_or_ask(self, table: str, seat: int) -> str:
        try:
            await self.client.send("table.join", table=table, seat=seat)
        except Refused as refusal:
            with suppress(Refused):
                if refusal.code == "seat_taken":
                    await self.client.send("table.ask_seat", table=table, seat=seat)
                    return normal_id(table)
            raise
        return normal_id(table)

    async def spectators(self, table: str) -> dict[str, str]:
        """Their names, by id."""
        answer = await self.client.send("table.spectators", table=table)
        return {person["id"]: person["name"] for person in answer["spectators"]}

    async def recent_partners(self) -> list[RecentPartner]:
        return cast(list[RecentPartner], (await self.client.send("partner.list"))["partners"])

    async def send_invite(self, table: str, partner: RecentPartner) -> tuple[bool, str]:
        """Whether it reached them, and that in words."""
        reached = (await self.client.send("table.invite", table=table, user=partner["id"]))["reached"]
        return reached, t.invite.delivery(
            name=partner["name"], reached=reached, link=self.invite(table) or ""
        )

    async def hint(self, table: str, turn: int) -> Hint:
        return cast(Hint, await self.client.send("hint", table=table, turn=turn))

    async def fairness(self, table: str) -> Fairness:
        """What a finished game's record shows of its shuffle."""
        update = self.client.tables.get(table)
        try:
            verdict = await self.client.check_fairness(table, brief=True)
        except (Refused, Unreachable):
            return Fairness(False, t.table.no_record())
        if verdict != sealed(self.client.language):
            command = t.shuffle.how_to_verify(game=f"{self.url}/g/{table}" if self.invite(table) else table)
            return Fairness(verdict.fair, t.list.sentences(first=verdict.message, last=command))
        part_of = update["view"]["tournament"] if update else None
        if part_of and (followed := self.tournaments.get(part_of["id"])):
            followed.check_later(part_of["round"], table)
        return verdict
