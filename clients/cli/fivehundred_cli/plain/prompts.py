"""What plain mode asks of the player, or offers them, as the table stands."""

from collections.abc import Iterator

from fivehundred_client.protocol import Update

from ..updates import bots_hold_friends_seats, find_action, has_teams, ways_in
from ..words.narration import describe_offer
from ..words.seating import (
    ASK_FOR_A_BOTS_SEAT,
    describe_partnering,
    describe_unseating,
    describe_wait,
    describe_way_in,
    larger_game_name,
    seat_name,
)
from ..words.text import counted, listed, number_word
from .descriptions import describe_turn

# A prompt's lines, under a key that stays the same for as long as it need not be said again.
Prompt = tuple[tuple[object, ...], list[str]]


def prompts_due(update: Update, user: str, *, question_open: bool) -> Iterator[Prompt]:
    """`question_open` says that yes and no are already the answers to something else."""
    yield from _requests(update, question_open)
    if update["you"] is None:
        yield from _ways_to_sit(update, user)
    match update["view"]["phase"]:
        case "waiting":
            yield from _before_the_game(update, user)
        case "over":
            yield from _after_the_game(update)
        case _:
            yield from _in_the_game(update)


def _requests(update: Update, question_open: bool) -> Iterator[Prompt]:
    view, seat = update["view"], _own_seat(update)
    if offer := view.get("offer"):
        words = describe_offer(offer, view, seat)
        left = counted(_seconds_until(offer["deadline"], update), "second")
        if seat in offer["waiting_for"]:
            answers = "agree or refuse" if question_open else "yes or no"
            yield ("answer", offer["id"]), [f"{words} Type {answers}. You have {left}."]
        else:
            yield ("offer", offer["id"]), [f"{words} It lapses in {left}."]
    if (knocking := view.get("knocking")) and find_action(update, "table.answer_knock"):
        words = f"{knocking['name']} asks to make it {larger_game_name(view)}. Type admit or deny."
        yield ("knock", knocking["id"]), [words]
    for place, player in enumerate(view["seats"]):
        if (
            player
            and (asker := player.get("asked_by"))
            and find_action(update, "table.answer_seat", seat=place)
        ):
            point = seat_name(view, place).lower()
            words = f"{asker['name']} would like {player['name']}'s seat. Type give {point} or deny {point}."
            yield ("asked", place, asker["id"]), [words]


def _ways_to_sit(update: Update, user: str) -> Iterator[Prompt]:
    view = update["view"]
    if find_action(update, "table.knock"):
        yield ("may knock",), [f"Every seat is taken. Type knock to ask to make it {larger_game_name(view)}."]
    elif (knocking := view.get("knocking")) and knocking["id"] == user:
        yield ("knocked",), ["Wait for the host to answer."]
    if reason := update.get("cannot_sit"):
        yield ("cannot sit", reason), [reason]
    elif bots_hold_friends_seats(view) and view["host"] != user:
        yield ("full",), [ASK_FOR_A_BOTS_SEAT]
    for seat, player in enumerate(view["seats"]):
        if player and "successor" in player and player["successor"]["id"] == user:
            yield ("promised", seat), [f"You play {seat_name(view, seat)} from the next deal."]
            return
    typed = {"table.join": "sit", "table.ask_seat": "ask"}
    ways = [
        f"{typed[way['command']]} {seat_name(view, way['seat']).lower()} to {describe_way_in(way, view)}"
        for way in ways_in(update["actions"])
    ]
    if ways:
        when = (
            ""
            if view["phase"] == "waiting"
            else " The game has begun, so a bot's seat is yours from the next deal."
        )
        late = when if find_action(update, "table.join") else ""
        yield ("ways in", view["phase"] == "waiting"), [f"You are watching.{late} Type {listed(ways, 'or')}."]


def _before_the_game(update: Update, user: str) -> Iterator[Prompt]:
    view, seat = update["view"], _own_seat(update)
    if (configure := find_action(update, "table.configure")) and "rules" in configure["needs"]:
        now = f"This table is for {number_word(len(view['seats']))}"
        yield ("players", now), [f"How many of you? {now}. To change that, type players and a number."]
    if find_action(update, "table.ready"):
        starts_by = view["tournament"].get("starts_by") if "tournament" in view else None
        left = counted(_seconds_until(starts_by, update), "second") if starts_by else None
        yield ("ready",), ["Type ready when you are." + f" In {left} a bot starts for you." * bool(left)]
    if find_action(update, "table.fill") and not view.get("offer_bots_at"):
        if view["settings"]["private"] and view["host"] != user:
            yield ("wait",), ["Wait for the others. The host can fill the empty seats with bots."]
        else:
            yield ("fill",), ["Wait for others, or type bots to fill the empty seats."]
    people = [player for player in view["seats"] if player and not player.get("level")]
    if find_action(update, "table.draw") and len(people) > 1 and has_teams(view):
        yield (
            ("partners",),
            [f"{describe_partnering(view)} To change them, type swap and two names, or draw."],
        )
    if None not in view["seats"] and (wait := describe_wait(view, seat)).startswith("Waiting"):
        yield ("waiting", wait), [wait]
    for place, player in enumerate(view["seats"]):
        if player and (at := player.get("unseat_at")):
            yield (
                ("unseat", player["id"], at),
                [describe_unseating(view, place, seat, _seconds_until(at, update))],
            )


def _after_the_game(update: Update) -> Iterator[Prompt]:
    following = update.get("next_table")
    if update["you"] and update["view"].get("summary") and "tournament" not in update["view"]:
        yield (
            ("coach",),
            ["Type mistakes to try your costliest decisions again, or review for the coach's review."],
        )
    if find_action(update, "table.rematch", partners="rotate") and has_teams(update["view"]):
        yield ("over",), ["Type rematch to play again, rematch rotate for new partners, or lobby, or quit."]
    elif find_action(update, "table.rematch"):
        yield (
            ("over", following),
            [f"Type rematch to {'join it' if following else 'play again'}, or lobby, or quit."],
        )
    elif following:
        yield ("follow",), ["They are playing again. Type rematch to follow them."]


def _in_the_game(update: Update) -> Iterator[Prompt]:
    view, you = update["view"], update["you"]
    own = view["seats"][you["seat"]] if you else None
    if view.get("paused"):
        by = f" by {view['paused_by']}" if "paused_by" in view else ""
        by = by.lower() if "tournament" in view else by
        how = " Type resume to go on." if find_action(update, "table.resume") else ""
        yield ("paused",), [f"The game is paused{by}.{how}"]
    elif own and own.get("stand_in") and find_action(update, "table.back"):
        yield ("stand-in",), ["A bot is playing for you. Type back to take over."]
    elif find_action(update, "table.go_on"):
        yield ("go on", view["turn"]), ["Type go, or press Enter, when you have read this."]
    elif you and you["legal"] and not view.get("offer"):
        yield ("turn", view["turn"]), describe_turn(update, you, you["legal"])
    elif (mover := view["to_act"]) is not None and not view["deadline"]:
        player = view["seats"][mover]
        if player and not player["present"] and find_action(update, "table.stand_in", seat=mover):
            how = f"Wait, or type standin {seat_name(view, mover).lower()} to have a bot play for them."
            yield ("away", mover), [f"It is {player['name']}'s turn, and they are away. {how}"]


def _own_seat(update: Update) -> int | None:
    return update["you"]["seat"] if update["you"] else None


def _seconds_until(moment: int, update: Update) -> int:
    return max(0, round((moment - update["now"]) / 1000))
