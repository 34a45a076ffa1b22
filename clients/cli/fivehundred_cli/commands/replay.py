"""`fivehundred replay`: a finished game, told hand by hand with all cards up."""

import json
import re
import sys
from typing import Annotated

import typer

from fivehundred.records.practice import practice_of
from fivehundred.records.record import movers, stored_hand
from fivehundred.records.review import hands_before, holder_names
from fivehundred_server.archive.descriptions import result_of
from fivehundred_server.archive.replays import replay_of, with_line
from fivehundred_server.protocol.wording import worded
from fivehundred_words import joined

from ..console.help_pages import h
from ..console.keyboard import input_lines, interruptible
from ..console.output import at_a_terminal, print_lines
from ..errors import Problem
from ..options import FinishedGame, HandNumber, command
from ..session.addresses import find_table
from ..session.choices import Choices
from ..session.profile import Profile
from ..session.redirects import reached_url
from ..words.language import language, t, text_of
from ..words.replay import stages
from .find_game import RecordedGame, find_game, is_file, session_of
from .solo import solo_record

_POSITION = re.compile(r"#hand-([1-9][0-9]{0,5})(?:-move-([0-9]{1,5}))?")


@command("server", "name", "plain")
async def replay(
    choices: Choices,
    file: FinishedGame,
    hand: HandNumber = None,
    again: Annotated[bool, typer.Option("--again", help=h.replay.again_help())] = False,
    move: Annotated[int | None, typer.Option(min=0, metavar="N", help=h.replay.move_help())] = None,
    line: Annotated[bool, typer.Option("--line", help=h.story.line_help())] = False,
) -> None:
    recorded = await find_game(choices, file)
    if hand is None and not is_file(file) and (linked := _POSITION.search(file)):
        hand, move = int(linked[1]), int(linked[2] or 0) if move is None else move
    if hand is None and (again or move or line):
        raise Problem(t.replay.which_hand())
    numbers, start = recorded.numbers(hand), move or 0
    if line:
        recorded, first = _with_its_line(recorded, numbers[0])
        start = first if move is None else move
    if hand and start > (moves := len(movers(recorded.record["hands"][hand - 1]))):
        raise Problem(t.replay.too_few_moves(hand=hand, moves=moves))
    if place := (numbers[0], start) if again else await _show(choices, file, recorded, numbers, start, line):
        await _play_again(choices, file, recorded, *place)


def _with_its_line(recorded: RecordedGame, number: int) -> tuple[RecordedGame, int]:
    """The game as if the line that makes a hand's contract had been played, and the moves before it."""
    if at_a_terminal():
        print(t.review.asking(), file=sys.stderr)
    # Late, so that a bad file is refused before Numba loads.
    from fivehundred.bots.coach.story import story_of

    record = recorded.record
    story = story_of(stored_hand(record, number), hands_before(record, number))
    if story is None or "chance" not in story:
        raise Problem(t.story.no_such_line(hand=number))
    return recorded._replace(record=with_line(record, number, story["chance"])), story["chance"]["step"] - 1


async def _show(
    choices: Choices, game: str, recorded: RecordedGame, numbers: list[int], start: int, is_line: bool
) -> tuple[int, int] | None:
    """Gives the hand and the move from which the player asks to play, if they do."""
    stepping = at_a_terminal() and game != "-"
    link = await _link_to(choices, game, str(recorded.record.get("id"))) if stepping and not is_line else None
    print_lines(text_of(joined(result_of(recorded.record).sides, "list.against", "list.against")))
    if is_line:
        print_lines(t.story.not_played())
    for number in numbers:
        hand = json.loads(worded(replay_of(recorded.record, number, ends=not is_line), language()))
        names = holder_names(recorded.record)[number - 1]
        for step, lines in stages(hand, number, names, cards_each_time=stepping, start=start):
            print_lines("", *lines)
            while (key := stepping and _ask(t.replay.keys(link=bool(link)))) == "l" and link:
                print_lines(f"{link}#hand-{number}" + (f"-move-{step}" if step else ""))
            if key == "a":
                return number, step
            if key == "q":
                return None
            if key == "n":
                break
    return None


def _ask(question: str) -> str:
    print(question, end=" ", flush=True, file=sys.stderr)
    with interruptible():
        return next(input_lines(), "").strip().lower()


async def _link_to(choices: Choices, game: str, table: str) -> str | None:
    """A file or a solo game has no page."""
    if is_file(game) or (not (server := find_table(game)[0]) and await solo_record(table)):
        return None
    return f"{await reached_url(server or choices.server, Profile.load())}/g/{table}"


async def _play_again(choices: Choices, game: str, recorded: RecordedGame, number: int, step: int) -> None:
    from ..screens import show

    record = recorded.record
    fields = practice_of(record, number)
    fields["name"], fields["practice"]["step"] = text_of(fields["name"]), step
    seated = [*enumerate(record["players"]), *((each["seat"], each) for each in record["substitutes"])]
    async with await session_of(choices, game, str(record.get("id"))) as session:
        # A file from another server knows the player by name alone, if at all.
        own = (seat for key in ("id", "name") for seat, each in seated if each[key] == session.user.get(key))
        seat = next((seat for seat in own if type(seat) is int), 0)
        await show(session, await session.create(fields, seat), plain=choices.plain)
