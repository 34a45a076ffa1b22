from fivehundred_cli.tui.canvas import clip, wrap


def test_namesakes_stay_apart_however_little_room_there_is():
    assert [clip(name, 5) for name in ("Sam", "Sam (2)", "Samantha", "Samantha (2)")] == [
        "Sam",
        "Sam2",
        "Sama…",
        "Sam…2",
    ]


def test_no_line_begins_with_what_a_no_break_space_holds_back():
    assert wrap("Son nom\u00a0: Ada", 8, 3) == ["Son", "nom\u00a0:", "Ada"]
