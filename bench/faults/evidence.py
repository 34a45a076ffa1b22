"""What the clients saw, in a form that can be held against a record."""

from dataclasses import dataclass, field

from ..moves import Json

# A step is a deal or a move. With no take-backs, a game's nth step answers turn n.
Step = tuple[str, int, str]


@dataclass
class Witnessed:
    steps: set[tuple[int, Step]] = field(default_factory=set)
    hands: set[tuple[int, int, frozenset[str]]] = field(default_factory=set)  # Turn, seat and cards.
    final_scores: set[tuple[int, ...]] = field(default_factory=set)

    def see(self, update: Json) -> None:
        view, you = update["view"], update["you"]
        turn = view["turn"] - 1
        for event in update["events"]:
            if event["type"] in ("bid", "card"):
                self.steps.add((turn, (event["type"], event["seat"], event[event["type"]])))
            elif event["type"] == "dealt":
                self.steps.add((turn, ("deal", event["dealer"], "")))
                self.hands.add((turn, you["seat"], frozenset(you["hand"])))
        if view["phase"] == "over":
            self.final_scores.add(tuple(view["scores"]))

    def acknowledged(self, seat: int, fields: Json) -> None:
        kind = next(kind for kind in ("bid", "card", "cards") if kind in fields)
        value = " ".join(sorted(fields[kind])) if kind == "cards" else fields[kind]
        self.steps.add((fields["turn"], (kind, seat, value)))


@dataclass
class Evidence:
    tables: dict[str, Witnessed] = field(default_factory=dict)
    surprises: list[str] = field(default_factory=list)
    resends: int = 0
    races: int = 0
