"""The coach's review, in words."""

from collections.abc import Callable, Iterator

from fivehundred_client.protocol import Decision, HandReview, Mistakes, Review, ToldStory
from fivehundred_words import Message, joined, m, sentences

from .language import t, text_of
from .text import Section

# Says how to go through the line that makes a hand's contract, given the hand's number.
HowToSee = Callable[[int], str]


def summary_sections(review: Review) -> list[Section]:
    failed = m.review.failed(count=len(review["failed"]), hands=review["failed"])
    return [
        (t.review.coach(), [text_of(sentences(failed, m.review.try_later()))] if review["failed"] else []),
        (
            t.review.costliest(),
            (_costliest(review) or [t.review.no_clear_mistake()]) if review["hands"] else [],
        ),
        (t.story.title(), [story_headline(hand["told"]) for hand in review["hands"] if "told" in hand]),
    ]


def hand_section(hand: HandReview, how: HowToSee, *, everything: bool = False) -> Section:
    """`everything` adds the decisions that were no mistakes."""
    story = _story(hand["told"], how) if "told" in hand else ()
    return t.replay.hand_number(hand=hand["hand"]), [*story, *_hand(hand, everything)]


def story_headline(story: ToldStory) -> str:
    return t.list.labelled(first=m.replay.hand_number(hand=story["hand"]), last=story["headline"])


def own_stories(found: Mistakes, how: HowToSee) -> list[Section]:
    return [(t.replay.hand_number(hand=each["hand"]), [*_story(each, how)]) for each in found["stories"]]


def _story(story: ToldStory, how: HowToSee) -> Iterator[str]:
    yield t.list.labelled(first=m.story.hindsight(), last=sentences(story["headline"], story["text"]))
    if "line_from" in story:
        yield how(story["hand"])
    if "blame" in story:
        yield story["blame"]


class ComingReview:
    """A review that is read while the coach works. Its parts only follow each other, so nothing moves."""

    def __init__(self, how: HowToSee) -> None:
        self._how = how
        self._has_begun, self._has_ended = False, False
        self._shown: set[int] = set()

    def news(self, review: Review) -> list[Section]:
        if self._has_ended:
            return []
        self._has_ended = review["done"] == review["total"]
        if self._has_ended and not self._has_begun:
            return [*summary_sections(review), *(hand_section(hand, self._how) for hand in review["hands"])]
        hands = [hand for hand in review["hands"] if "early" not in hand and hand["hand"] not in self._shown]
        self._shown |= {hand["hand"] for hand in hands}
        sections = [hand_section(hand, self._how) for hand in hands]
        if not self._has_begun and (hands or len(review["hands"]) == review["total"]):
            self._has_begun = True
            if any("early" in hand for hand in review["hands"]):
                sections.insert(0, (t.review.so_far(), _costliest(review)))
        return sections + summary_sections(review) * self._has_ended


def _costliest(review: Review) -> list[str]:
    return [
        t.list.labelled(first=m.replay.hand_number(hand=each["hand"]), last=_describe(each))
        for each in review["costliest"]
    ]


def _hand(hand: HandReview, everything: bool) -> list[str]:
    lines = [_describe(each) for each in hand["decisions"] if everything or "better" in each]
    lines = lines or [t.review.no_mistake()] * ("told" not in hand)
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
