"""The coach's review, and where a player's points go, in words."""

from collections.abc import Iterator

from fivehundred_client.protocol import Decision, PointsLost, Review

from .text import listed


def describe_decision(decision: Decision, mover: str) -> str:
    move = decision["move"]
    verb = "bid " * (move.get("bid", "PASS") != "PASS") or "discard " * ("cards" in move)
    what = f"{mover}'s {verb}{move['label']}"
    if "better" not in decision:
        return f"{what}. {decision['reason']}"
    cost = f"a {decision['grade']}"
    if decision["cost"] >= max(1, decision["noise"]):
        cost += f" of {decision['cost']} points (± {decision['noise']})"
    if chance := decision.get("win_chance"):
        cost += f", which cut the chance of winning from {chance['better']:.0%} to {chance['made']:.0%}"
    return f"{what} was {cost}. Better: {decision['better']['label']}. {decision['reason']}"


def review_sections(review: Review) -> Iterator[tuple[str, list[str]]]:
    """Headings, each with its lines."""

    def told(decision: Decision) -> str:
        return describe_decision(decision, decision["name"])

    if failed := review.get("failed"):
        which = f"hand{'s' * (len(failed) > 1)} {listed(list(map(str, failed)))}"
        yield "Not reviewed", [f"The coach could not review {which}. Ask again to have another try."]
    if review["hands"]:
        costliest = [f"Hand {each['hand']}: {told(each)}" for each in review["costliest"]]
        yield "The costliest decisions", costliest or ["The coach found no mistake."]
    for hand in review["hands"]:
        lines = [told(each) for each in hand["decisions"] if "better" in each] or ["No mistakes."]
        yield f"Hand {hand['hand']}", lines + ([hand["open_cards"]["summary"]] if hand["open_cards"] else [])


def describe_points_lost(lost: PointsLost) -> Iterator[str]:
    yield f"Where the points go: {lost['summary']}"
    for area in lost["areas"]:
        line = f"  {area['area'].capitalize()}: {area['per_hand']} a hand"
        if "trend" in area:
            line += f", from {area['earlier']} to {area['lately']} ({area['trend']})"
        yield f"{line}."
