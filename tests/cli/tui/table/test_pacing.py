from fivehundred_cli.tui.table.scene import MOST_WAITING, TRICK_SECONDS, Pacer


def update(*kinds, seq=0):
    view = {"phase": "play", "last_trick": [{"seat": 0, "card": "AS"}]}
    return {"seq": seq, "view": view, "events": [{"type": kind} for kind in kinds]}


def test_the_last_trick_is_shown_before_the_score_and_each_event_once():
    pacer = Pacer()
    pacer.push(update("card", "trick_won", "hand_scored"))
    trick, score = pacer.pop(), pacer.pop()
    assert (trick.scene.trick_up, trick.seconds) == (True, TRICK_SECONDS)
    assert not score.scene.trick_up
    assert [event["type"] for event in trick.events + score.events] == ["card", "trick_won", "hand_scored"]
    assert pacer.pop() is None


def test_far_behind_it_hurries_and_gives_up_the_oldest():
    pacer = Pacer()
    skipped = [frame for seq in range(100) for frame in pacer.push(update("card", seq=seq))]
    shown = list(iter(pacer.pop, None))
    assert len(shown) == MOST_WAITING
    assert [frame.scene.update["seq"] for frame in skipped + shown] == list(range(100))
    assert shown[0].seconds < shown[-1].seconds


def test_a_fresh_start_goes_to_the_front():
    pacer = Pacer()
    pacer.push(update("card", seq=1))
    pacer.push(update(seq=9) | {"history": {}})
    assert pacer.pop().scene.update["seq"] == 9
