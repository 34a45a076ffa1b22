"""Adapts a bot to the server's protocol: updates become `Knowledge`, and moves become commands."""

from typing import Any

from ..auction import Auction
from ..bids import Bid
from ..cards import Card, Suit
from ..game import counts_as_played
from ..hand import Phase
from ..knowledge import Knowledge
from ..moves import Call, CalledCard, Contract, Discard, Move, PileView, Played, Trick
from ..rules import Rules
from ..tricks import Tricks

Json = dict[str, Any]


class KnowledgeTracker:
    """Rebuilds one seat's `Knowledge`. It must see every update of one table, in order.

    The view says nearly all. This remembers the rest: earlier tricks, the kitty and the hands played.
    """

    def __init__(self) -> None:
        self._update: Json | None = None
        self._completed: list[Trick] = []
        self._kitty: tuple[Card, ...] = ()
        self._hands_played = 0

    def see(self, update: Json) -> None:
        view, you, history = update["view"], update.get("you"), update.get("history")
        rules = Rules.from_dict(view["settings"]["rules"])
        if history is not None:
            self._completed = [Trick(_plays(t["plays"]), t["winner"]) for t in history.get("tricks", ())]
            self._kitty = ()
            self._hands_played = sum(counts_as_played(rules, line["ended_by"]) for line in history["sheet"])
        for event in update["events"]:
            if event["type"] == "dealt":
                self._completed, self._kitty = [], ()
            elif event["type"] == "trick_won":
                self._completed.append(Trick(_plays(view["last_trick"]), event["seat"]))
            elif event["type"] == "hand_scored":
                self._hands_played += counts_as_played(rules, event["ended_by"])
        # A take-back shows as fewer tricks in the view.
        del self._completed[sum(view["tricks"] or ()) :]
        if you and you.get("kitty"):
            self._kitty = _cards(you["kitty"])
        self._update = update

    @property
    def knowledge(self) -> Knowledge | None:
        """What the seat knows now. None for a spectator, and before the first deal.

        A tracker that starts in mid-play lacks only the kitty.
        """
        if self._update is None:
            return None
        view, you = self._update["view"], self._update.get("you")
        if you is None or view["dealer"] is None:
            return None
        rules = Rules.from_dict(view["settings"]["rules"])
        calls = tuple(Call(call["seat"], Bid(call["bid"])) for call in view["bids"])
        tricks = self._tricks(view, rules)
        put_away = _cards(you.get("discards", ()))
        passes = len(tricks.must_lose) > 1 and you["seat"] == tricks.must_lose[0]
        return Knowledge(
            seat=you["seat"],
            phase=Phase.SCORED if view["phase"] == Phase.OVER else Phase(view["phase"]),
            to_act=view["to_act"],
            held=tricks.ranking.sorted(_cards(you["hand"])),
            auction=Auction(rules, view["dealer"], calls),
            tricks=tricks,
            kitty=tricks.ranking.sorted(self._kitty),
            discards=() if passes else put_away,
            passed=put_away if passes else (),
            open_hand=None if view["open_hand"] is None else _cards(view["open_hand"]),
            scores=tuple(view["scores"]),
            hands_played=self._hands_played,
            piles=tuple(
                tuple(PileView(_card(p["card"]), p["covered"]) for p in own) for own in view.get("piles", ())
            ),
        )

    def _tricks(self, view: Json, rules: Rules) -> Tricks:
        won_by = view["contract"]
        contract = None if won_by is None else Contract(won_by["seat"], Bid(won_by["bid"]))
        winners = [rules.variant.side_of[trick.winner] for trick in self._completed]
        called = _card(view.get("called"))
        return Tricks(
            rules,
            contract,
            _suit(view.get("joker_suit")),
            tuple(self._completed),
            _plays(view["trick"]),
            tuple(map(winners.count, range(len(rules.sides)))),
            CalledCard(called, view["partner"]) if called else None,
        )


def command_for(move: Move) -> tuple[str, Json]:
    """The command that makes a move, and its fields other than `table` and `turn`."""
    if isinstance(move, Bid):
        return "bid", {"bid": move.value}
    if isinstance(move, Discard):
        nomination = {"joker_suit": move.joker_suit.value} if move.joker_suit else {}
        return "discard", {
            "cards": [card.value for card in move.cards],
            **nomination,
            **({"call": move.call.value} if move.call else {}),
        }
    return "play", {"card": move.card.value, **({"suit": move.suit.value} if move.suit else {})}


def _card(code: str | None) -> Card | None:
    return None if code is None else Card(code)


def _cards(codes: list[str]) -> tuple[Card, ...]:
    return tuple(Card(code) for code in codes)


def _suit(code: str | None) -> Suit | None:
    return None if code is None else Suit(code)


def _plays(plays: list[Json]) -> tuple[Played, ...]:
    return tuple(
        Played(play["seat"], Card(play["card"]), _suit(play.get("suit")), source=play.get("source", "hand"))
        for play in plays
    )
