"""The commands that are refused to a silenced user, and to a guest where an account is required."""

from fivehundred_words import m

from ..protocol import commands as c
from ..protocol import groups, pads
from ..protocol import tournament_commands as nights
from ..protocol.refusals import Forbidden
from ..protocol.users import Person
from ..tables.model.names import chosen_name, shown_table_name
from ..tables.runtime.tables import Tables
from ..tournaments.model import creation
from ..tournaments.runtime.tournaments import Tournaments
from .policy import Moderation


class Gate:
    def __init__(self, moderation: Moderation, tables: Tables, tournaments: Tournaments) -> None:
        self._moderation, self._tables, self._tournaments = moderation, tables, tournaments

    async def check(self, caller: Person, command: c.Command) -> None:
        moderation, policy = self._moderation, self._moderation.policy
        if caller.id in moderation.silenced and await self._writes_to_others(caller, command):
            moderation.check_may_write(caller)
        if caller.username is None:
            if policy.account_for_chat and isinstance(command, c.Chat):
                raise Forbidden(m.operator_refusal.account_for_chat())
            if policy.account_for_public_tables and await self._is_public(caller, command):
                raise Forbidden(m.operator_refusal.account_for_public_tables())

    async def _writes_to_others(self, caller: Person, command: c.Command) -> bool:
        """A form sends its unchanged fields back, and our clients name some tables. Neither is writing."""
        match command:
            case c.Chat() | nights.Announce() | nights.Correct() | nights.AddNames() | nights.Rename():
                return True
            case c.InvitePartner() | groups.Gather() | nights.Add() | nights.OfferLink(to=str()):
                return True  # These put names before people who have not come to look.
            case c.Create():
                return _is_chosen(command.name, caller) or bool(command.call_link)
            case c.Configure():
                table = await self._tables.load(command.table)
                renames = command.name != table.settings.name and _is_chosen(command.name, table.host)
                return renames or command.call_link not in (None, "", table.settings.call_link)
            case nights.Create():
                return bool(command.name)
            case nights.Configure(name=str(name)):
                night = await self._tournaments.load(command.tournament)
                return name != night.settings.name
            case groups.Configure():
                return bool(command.name or command.call_link)
            case groups.NewPad():
                return any(player.user is None for player in command.players)
            case pads.Create() | pads.Configure():
                return bool(command.names)
        return False

    async def _is_public(self, caller: Person, command: c.Command) -> bool:
        """Whether it would begin something in public. Whoever has a place already plays that game out."""
        match command:
            case c.QuickPlay():
                return True
            case c.Create():
                return not (command.practice or command.private)
            case c.Configure(private=False):
                return (await self._tables.load(command.table)).settings.private
            case c.Join() | c.Knock() | c.AskSeat() | c.Chat() | c.Rematch():
                table = await self._tables.load(command.table)
                goes_on = caller.id in table.members or table.seat_of(caller.id) is not None
                return not table.settings.private and (isinstance(command, c.Rematch) or not goes_on)
            case nights.Create():
                return not creation.is_private(command)
            case nights.Enter() | nights.Repeat():
                night = await self._tournaments.load(command.tournament)
                goes_on = isinstance(command, nights.Enter) and night.is_in(caller.id)
                return not (night.settings.private or goes_on)
        return False


def _is_chosen(name: str | None, host: Person | None) -> bool:
    return bool(name and chosen_name(name, host) and shown_table_name(name) == name)
