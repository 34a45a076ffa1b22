from fivehundred_cli.commands.history import describe_game


def test_a_past_game_names_who_took_over_and_how_it_ended():
    game = {
        "id": "g", "finished_at": 0, "seat": 1, "sides": [[0, 2], [1, 3]], "scores": [120, 40],
        "players": [{"name": name} for name in ("Ada", "Ben", "Cy", "Wren")],
        "substitutes": [{"seat": 3, "name": "Eve"}], "outcome": "conceded", "result": "won",
    }  # fmt: skip
    assert describe_game(game).endswith(
        "won by concession, 40 to 120, with Wren (then Eve) against Ada and Cy"
    )


def test_a_past_game_with_no_partner_names_only_opponents():
    game = {
        "id": "g", "finished_at": 0, "seat": 1, "sides": [[0], [1], [2]], "scores": [-540, 140, 130],
        "players": [{"name": name} for name in ("Ada", "Ben", "Cy")],
        "substitutes": [], "outcome": "won", "result": "won",
    }  # fmt: skip
    assert describe_game(game).endswith("won, 140 to -540 and 130, against Ada and Cy")
