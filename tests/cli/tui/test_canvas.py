from fivehundred_cli.tui.canvas import clip


def test_namesakes_stay_apart_however_little_room_there_is():
    assert [clip(name, 5) for name in ("Sam", "Sam (2)", "Samantha", "Samantha (2)")] == [
        "Sam",
        "Sam2",
        "Sama…",
        "Sam…2",
    ]
