from fivehundred_cli.words.seating import describe_unseating, describe_wait, describe_wins


def view(**changes):
    seats = [{"name": name, "ready": True, "present": True} for name in ("Ada", "Ben", "Cy", "Di")]
    return {"seats": [seat | changes.get(seat["name"], {}) for seat in seats]}


def test_the_wait_names_who_is_not_ready_and_who_is_ready_but_gone():
    table = view(Ada={"ready": False}, Ben={"present": False}, Di={"ready": False})
    assert describe_wait(table, 0) == "Waiting for you and Di to be ready, and for Ben to come back."
    assert describe_unseating(table, 0, 0, 1) == "You lose the seat in 1 second unless ready."
    assert describe_unseating(table, 1, 0, 20) == "Ben loses the seat in 20 seconds unless back."


def test_wins_are_by_person():
    assert describe_wins(view()) is None
    assert describe_wins(view() | {"wins": [2, 1, 1, 0]}) == "Games won: Ada 2, Ben 1, Cy 1, Di 0"
