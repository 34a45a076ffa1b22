"""The coach's review, in words."""

from fivehundred_client.protocol import Decision, HandReview, Review
from fivehundred_words import Message, joined, m, sentences

from .language import t, text_of
from .text import Section


def review_sections(review: Review, *, everything: bool = False) -> list[Section]:
    """`everything` adds the decisions that were no mistakes."""
    failed = m.review.failed(count=len(review["failed"]), hands=review["failed"])
    costliest = [
        t.list.labelled(first=m.replay.hand_number(hand=each["hand"]), last=_describe(each))
        for each in review["costliest"]
    ]
    return [
        (t.review.coach(), [text_of(sentences(failed, m.review.try_later()))] if review["failed"] else []),
        (t.review.costliest(), (costliest or [t.review.no_mistake()]) if review["hands"] else []),
        *((t.replay.hand_number(hand=hand["hand"]), _hand(hand, everything)) for hand in review["hands"]),
    ]


def _hand(hand: HandReview, everything: bool) -> list[str]:
    lines = [_describe(each) for each in hand["decisions"] if everything or "better" in each]
    lines = lines or [t.review.no_mistake()]
    if perfect := hand["open_cards"]:
        score = m.review.would_score(points=versus(perfect["points"]))
        lines.append(text_of(sentences(perfect["summary"], score)))
    return lines


def versus(points: list[int]) -> Message:
    return joined((m.form.signed(value=each) for each in points), "list.versus", "list.versus")


def _describe(decision: Decision) -> str:
    if "verdict" in decision:
        return text_of(sentences(decision["verdict"], decision.get("seen"), decision["reason"]))
    return t.review.other_move(
        name=decision["name"], move=decision["move"]["label"], reason=decision["reason"]
    )
