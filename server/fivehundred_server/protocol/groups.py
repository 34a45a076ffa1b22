"""The commands for groups, and what is sent about one. A group's id is the secret in its link."""

from typing import Annotated

from msgspec import Meta, Struct

from . import limits
from .commands import Choices, Command, Key
from .ids import tidy_table_id
from .pads import PadRow
from .terms import SeatNumber
from .text import clean_name
from .updates import Named, Row, SettingsView
from .wording import Said


class ListMine(Command):
    """With `table` or `pad`, only the group whose that is."""

    table: str | None = None
    pad: str | None = None


class InGroup(Command):
    group: str

    def __post_init__(self) -> None:
        self.group = tidy_table_id(self.group)


class Watch(InGroup):
    pass


class Unwatch(InGroup):
    pass


class Join(InGroup):
    pass


class Leave(InGroup):
    pass


class Sit(InGroup):
    """`slow` is the group's usual unless it is given. `another` passes over a game that they are in."""

    slow: bool | None = None
    another: bool = False


class Gather(InGroup):
    pass


class PadPlayer(Struct, forbid_unknown_fields=True):
    """A member's id, or else the name of someone who is not one."""

    user: str | None = None
    name: str = ""

    def __post_init__(self) -> None:
        if self.user is None:
            self.name = clean_name(self.name)


class NewPad(InGroup):
    players: Annotated[tuple[PadPlayer, ...], Meta(max_length=limits.MOST_PLAYERS)]
    dealer: SeatNumber = 0
    key: Key | None = None


class Configure(Choices):
    """`name` is the group's, and the rest are its tables' settings."""

    group: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.group = tidy_table_id(self.group)


class ReplaceLink(InGroup):
    key: Key | None = None


class AboutMember(InGroup):
    user: str


class Remove(AboutMember):
    pass


class Readmit(AboutMember):
    pass


class HandOver(AboutMember):
    pass


GroupCommand = InGroup | Configure | ListMine

COMMANDS: dict[str, type[Command]] = {
    "group.mine": ListMine,
    "group.watch": Watch,
    "group.unwatch": Unwatch,
    "group.join": Join,
    "group.leave": Leave,
    "group.sit": Sit,
    "group.gather": Gather,
    "group.pad": NewPad,
    "group.configure": Configure,
    "group.replace_link": ReplaceLink,
    "group.remove": Remove,
    "group.readmit": Readmit,
    "group.hand_over": HandOver,
}


class GroupMember(Struct, frozen=True, kw_only=True):
    """`here` is having the group open, or being at one of its tables."""

    id: str
    name: Said
    username: str | None
    bot: bool
    here: bool
    games: int
    won: int


class GroupPartnership(Struct, frozen=True):
    users: tuple[str, str]
    games: int
    won: int


class GroupTable(Struct, frozen=True):
    """`seat` is the reader's."""

    row: Row
    seat: int | None


class GroupYou(Struct, frozen=True, kw_only=True):
    """`table` is one of theirs that `group.sit` would take them to. They may gather from `gather_at` on."""

    table: str | None
    gather_at: int


class Group(Struct, frozen=True, kw_only=True):
    """`removed` is sent to the owner alone."""

    id: str
    name: str
    owner: str
    settings: SettingsView
    call_link: str | None
    members: tuple[GroupMember, ...]
    partnerships: tuple[GroupPartnership, ...]
    games: int
    tables: tuple[GroupTable, ...]
    pads: tuple[PadRow, ...]
    removed: tuple[Named, ...]
    you: GroupYou


class GroupRow(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    owner: str
    members: int


class GroupMoved(Struct, frozen=True):
    """Its link has been replaced, and is now watched as `to`."""

    group: str
    to: str


class GroupLeft(Struct, frozen=True):
    """The reader is no longer a member."""

    group: str
    message: Said


class Gathering(Struct, frozen=True):
    """A member says that they are here. `name` is the group's."""

    group: str
    name: str
    by: Named
    text: Said
