"""What is different at a daily deal's table: one person, fixed cards, and bots that never vary."""

from dataclasses import replace

from fivehundred import Game, Move, Rules
from fivehundred.bots.levels import make_bot
from fivehundred.shuffle import Shuffle

from ...protocol.ids import new_table_id
from ...protocol.terms import Pace
from ...protocol.users import Person
from .. import entries as e
from ..entries import Reserved, Settings
from .house_bots import HOUSE_BOTS
from .names import told_apart
from .table import Table

HANDS = 4
SEAT = 2
RULES = Rules.from_dict({"hands": HANDS, "target": "none", "thrown_in": "counts"})


def create(day: str, secret: str, person: Person, pace: Pace) -> e.Created:
    settings = Settings(
        name="",
        private=True,
        rules=RULES,
        turn_seconds=0,
        pace=pace,
        spectators=False,
        take_backs=False,
        hints=False,
    )
    seats = [Reserved(told_apart(bot, [person]), "expert") for bot in HOUSE_BOTS[: RULES.players - 1]]
    seats.insert(SEAT, Reserved(person, None))
    return e.Created(None, settings, new_table_id(), secret, reserved=tuple(seats), daily=day)


def first_deal(table: Table) -> e.Change | None:
    return None if table.started or table.over else e.Dealt(table.shuffle.deal(1, RULES, None))


def give_up(table: Table, user: str) -> e.Change | None:
    return e.Abandoned() if table.daily and user in table.members else None


def close_if_idle(table: Table, since: int) -> e.Change | None:
    return e.Abandoned() if not table.over and table.changed_at <= since else None


def transfer(table: Table, guest: Person, account: Person) -> e.Change | None:
    if guest.id not in table.members:
        return None
    return e.Transferred(guest.id, told_apart(account, (p for p in table.everyone if p.id != guest.id)))


def bot_move(game: Game) -> Move:
    """`expert` with no search. It is not told the score, so that no hand depends on how the last went."""
    assert game.to_act is not None
    alone = replace(game, scores=game.rules.variant.zeros, sheet=())
    return make_bot("expert", think=0).choose(alone.knowledge(game.to_act))


def played_by_expert(secret: str) -> Game:
    """The day's hands with the same bot in all four seats. It takes about a fifth of a second."""
    game, shuffle = Game(RULES), Shuffle(secret, (None,) * RULES.players)
    while not game.outcome:
        if game.to_act is None:
            game = game.deal(shuffle.deal(len(game.sheet) + 1, RULES, game.next_dealer))
        else:
            game = game.apply(bot_move(game))
    return game
