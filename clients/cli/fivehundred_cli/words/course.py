"""What both screens say on the course's contents."""

HEADING, READY = "Learn in ten minutes", "You are ready to play"
FIRST_GAME = "Play your first game"


def about_the_first_game(how_to_ask: str) -> str:
    return (
        "Your partner is the best bot, and your opponents are novices. "
        f"On any turn, {how_to_ask} for a move and its reason."
    )
