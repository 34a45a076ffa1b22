from fivehundred import Bid, Discard
from fivehundred_server.practice.course import steps


def typed(move):
    if isinstance(move, Bid):
        return {Bid.MISERE: "Misère"}.get(move, move.value)
    return " ".join(card.value for card in (move.cards if isinstance(move, Discard) else [move.card]))


async def test_the_course_is_left_resumed_and_finished_with_a_game_against_novices(server, fivehundred):
    options = ("--server", server.url, "--name", "Ada")
    ada = await fivehundred(*options)
    await ada.expect("New to the game")
    await ada.answer("opponents wizard", "Choose novice, steady")
    await ada.answer("Opponents Seasoned", "your opponents are seasoned")
    await ada.answer("I'm new", "Start: press Enter")
    await ada.answer("12", "from 1 to 9")
    await ada.answer("", "^Tricks 1/4")
    await ada.expect(r"Wren began this one with a club\. You")
    await ada.answer("ks", "must follow clubs")
    await ada.answer("9c", "^Right")
    await ada.answer("quit", "You are in the lobby")
    await ada.answer("play now", "seasoned")
    await ada.answer("learn", "Type lobby first")
    assert await ada.finish() == (0, "")

    ada = await fivehundred("learn", *options)
    await ada.expect("Go on: press Enter")
    for step in list(steps().values())[1:]:
        await ada.answer("", f"^{step.title}")
        await ada.answer(typed(step.right[-1]), "^Right")
    await ada.answer("", "You are ready to play")
    await ada.answer("", "Your first game")
    await ada.expect("Magpie, your partner")
    await ada.expect("novice")
    await ada.expect("Your turn to bid")
    await ada.answer("hint", "^Hint: ")
