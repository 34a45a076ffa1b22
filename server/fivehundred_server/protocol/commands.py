"""The commands that a client may send, as types that tidy their own text. Their names are at the end."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fivehundred import Bid, Card, Discard, Move, Play, Rules, Suit
from fivehundred.shuffle import ENTROPY
from fivehundred_words import m

from . import limits
from .call_links import clean_call_link
from .ids import tidy_table_id
from .refusals import BadRequest
from .terms import Level, OfferKind, Pace, Partners, SeatNumber
from .text import clean_chat, clean_name

Key = Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]
Entropy = Annotated[str, Meta(min_length=1, max_length=64)]
Seconds = Annotated[float, Meta(ge=0, le=limits.TURN_SECONDS)]


_play = cache(Play)  # A table keeps its recent moves, which then cost it no memory.


class ChosenRules:
    """A preset and options, which the edge has checked and spelt out."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


class Command(Struct, forbid_unknown_fields=True, kw_only=True):
    def given(self, names: Iterable[str]) -> dict[str, Any]:
        """Those of these fields that were sent. A whole number is an int, so that it is shown as one."""
        sent = {name: value for name in names if (value := getattr(self, name, None)) is not None}
        return {name: int(v) if isinstance(v, float) and v.is_integer() else v for name, v in sent.items()}


class WatchLobby(Command):
    pass


class UnwatchLobby(Command):
    pass


class ListMine(Command):
    pass


class ListPartners(Command):
    pass


class DescribeRules(Command):
    rules: ChosenRules | None = None
    change: str | None = None


class QuickPlay(Command):
    rules: ChosenRules | None = None
    ready: bool = True


class Choices(Command, kw_only=True):
    """Settings, of which None leaves each as it is."""

    name: str | None = None
    private: bool | None = None
    rules: ChosenRules | None = None
    slow: bool | None = None
    turn_seconds: float | None = None  # Its range depends on `slow`.
    pace: Pace | None = None
    spectators: bool | None = None
    take_backs: bool | None = None
    hints: bool | Literal["auto"] | None = None
    rated: bool | None = None
    call_link: str | None = None  # An empty one clears it.

    def __post_init__(self) -> None:
        if self.name is not None:
            self.name = clean_name(self.name)
        if self.call_link is not None:
            self.call_link = clean_call_link(self.call_link)


class SetDeal(Struct, forbid_unknown_fields=True):
    dealer: SeatNumber
    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    piles: tuple[tuple[tuple[Card, Card], ...], ...] = ()


class SetMove(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One of `bid`, `cards` (a discard) and `card`. `suit` is one given to the joker."""

    bid: Bid | None = None
    cards: tuple[Card, ...] | None = None
    card: Card | None = None
    suit: Suit | None = None
    call: Card | None = None

    @property
    def move(self) -> Move:
        match self.bid, self.cards, self.card:
            case Bid() as bid, None, None:
                return bid
            case None, tuple() as cards, None:
                return Discard(cards, self.suit, self.call)
            case None, None, Card() as card:
                return Play(card, self.suit)
        raise BadRequest(m.request.one_move())


class Practice(Struct, forbid_unknown_fields=True):
    """A hand to play again. `moves` are how it went, and the first `step` of them are made at once."""

    scores: tuple[Annotated[int, Meta(ge=-limits.PRACTICE_SCORE, le=limits.PRACTICE_SCORE)], ...]
    moves: Annotated[tuple[SetMove, ...], Meta(max_length=limits.PRACTICE_MOVES)] = ()
    step: Annotated[int, Meta(ge=0)] = 0
    levels: tuple[Level | None, ...] = ()


class Create(Choices, kw_only=True):
    practice: Practice | None = None
    deals: Annotated[tuple[SetDeal, ...], Meta(max_length=limits.SET_DEALS)] | None = None
    seat: SeatNumber | None = None
    key: Key | None = None


class Configure(Choices):
    table: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.table = tidy_table_id(self.table)


class AtTable(Command):
    table: str

    def __post_init__(self) -> None:
        self.table = tidy_table_id(self.table)


class Join(AtTable):
    seat: SeatNumber | None = None


class Watch(AtTable):
    pass


class Unwatch(AtTable):
    pass


class Leave(AtTable):
    pass


class Ready(AtTable):
    entropy: Entropy | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.entropy is not None and not ENTROPY.fullmatch(self.entropy):
            raise BadRequest(m.request.entropy())


class ChangeSeat(AtTable):
    seat: SeatNumber


class Swap(AtTable):
    seats: tuple[SeatNumber, SeatNumber]
    key: Key | None = None


class Draw(AtTable):
    key: Key | None = None


class AddBot(AtTable):
    seat: SeatNumber
    level: Level | None = None


class Fill(AtTable):
    level: Level | None = None


class Remove(AtTable):
    seat: SeatNumber | None = None
    user: str | None = None
    ban: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.seat is None and self.user is None:
            raise BadRequest(m.request.whom_to_remove())


class ListSpectators(AtTable):
    pass


class Readmit(AtTable):
    user: str


class InvitePartner(AtTable):
    user: str


class MakeBid(AtTable):
    turn: int
    bid: Bid

    @property
    def move(self) -> Move:
        return self.bid


class MakeDiscard(AtTable):
    turn: int
    cards: tuple[Card, ...]
    joker_suit: Suit | None = None
    call: Card | None = None

    @property
    def move(self) -> Move:
        # In any order, they are the same move.
        return Discard(tuple(sorted(self.cards)), self.joker_suit, self.call)


class PlayCard(AtTable):
    turn: int
    card: Card
    suit: Suit | None = None

    @property
    def move(self) -> Move:
        return _play(self.card, self.suit)


class Hint(AtTable):
    turn: int


class GoOn(AtTable):
    turn: int


class MakeOffer(AtTable):
    turn: int
    kind: OfferKind


class Answer(AtTable):
    offer: int
    accept: bool


class Chat(AtTable):
    text: str
    key: Key | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.text = clean_chat(self.text)


class Report(AtTable):
    user: str
    text: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.text = clean_chat(self.text, "report")


class Rematch(AtTable):
    ready: bool = True
    partners: Partners = "keep"


class Back(AtTable):
    pass


class StandIn(AtTable):
    seat: SeatNumber


class AutoPlay(AtTable):
    on: bool = True


class Pause(AtTable):
    pass


class Resume(AtTable):
    pass


class Knock(AtTable):
    pass


class AnswerKnock(AtTable):
    user: str
    accept: bool


class AskSeat(AtTable):
    seat: SeatNumber


class AnswerSeat(AtTable):
    seat: SeatNumber
    user: str
    accept: bool


TableCommand = AtTable | Configure

COMMANDS: dict[str, type[Command]] = {
    "lobby.watch": WatchLobby,
    "lobby.unwatch": UnwatchLobby,
    "rules.describe": DescribeRules,
    "partner.list": ListPartners,
    "table.mine": ListMine,
    "table.create": Create,
    "table.quick": QuickPlay,
    "table.join": Join,
    "table.watch": Watch,
    "table.unwatch": Unwatch,
    "table.leave": Leave,
    "table.ready": Ready,
    "table.change_seat": ChangeSeat,
    "table.swap": Swap,
    "table.draw": Draw,
    "table.add_bot": AddBot,
    "table.fill": Fill,
    "table.remove": Remove,
    "table.spectators": ListSpectators,
    "table.readmit": Readmit,
    "table.invite": InvitePartner,
    "table.configure": Configure,
    "table.go_on": GoOn,
    "table.rematch": Rematch,
    "table.back": Back,
    "table.stand_in": StandIn,
    "table.auto_play": AutoPlay,
    "table.pause": Pause,
    "table.resume": Resume,
    "table.knock": Knock,
    "table.answer_knock": AnswerKnock,
    "table.ask_seat": AskSeat,
    "table.answer_seat": AnswerSeat,
    "bid": MakeBid,
    "discard": MakeDiscard,
    "play": PlayCard,
    "hint": Hint,
    "offer": MakeOffer,
    "answer": Answer,
    "chat": Chat,
    "report": Report,
}
