"""Whether what the server says now would do for a program that was written against what it said then."""

import json
import re

# Values that differ from run to run. Each must stand for the same thing throughout.
RANDOM = ("id", "table", "next_table", "token", "commitment", "secret")
# Words for people, and the choices of bots, which may be improved: only their types are held.
FREE = ("message", "description", "reason", "hint", "sections", "glossary", "version")
# Each said again what another field says, and is no longer sent.
DROPPED = ("view.tally", "view.sitting_out", "view.next_table", "you.next_table", "].protocol")

# A name that nobody chose now follows the table's host, so that a deleted user's does not linger.
_DEFAULT_NAME = re.compile(r".+'s table|Table")
_WORD = re.compile(r"[\w-]+")


class Comparison:
    """Fields and kinds of event may be added. All that the release said must still be said."""

    def __init__(self, released, random=RANDOM):
        """`released` has each (place, message) of the release, to learn its optional fields from."""
        self._random = random
        self._aliases, self._offers = {}, {}
        self._fields, self._event_types = {}, set()
        for place, message in released:
            self._learn(message, place)

    def translated(self, old):
        """Something that was sent then, with the ids and tokens of this run."""
        new = json.loads(_WORD.sub(lambda word: self._aliases.get(word[0], word[0]), json.dumps(old)))
        if isinstance(new, dict) and "offer" in new:
            new["offer"] = self._offers.get(new["offer"], new["offer"])
        return new

    def known_events(self, update):
        return [event for event in update["events"] if event["type"] in self._event_types]

    def differences(self, old, new, place):
        """Each is a sentence that names the field."""
        if type(old) is not type(new):
            yield f"{place} was {old!r}, and is {new!r}"
        elif _name(place) in FREE:
            return
        elif isinstance(old, dict):
            yield from self._of_objects(old, new, place)
        elif isinstance(old, list):
            if place == "ack of lobby watch.tables":  # Its order is advice, and its changes come in none.
                order = [self._aliases.get(row["table"], row["table"]) for row in old]
                new = sorted(new, key=lambda row: order.index(row["table"]) if row["table"] in order else -1)
            if len(old) != len(new):
                yield f"{place} had {len(old)} items, and has {len(new)}: {old!r:.300} and {new!r:.300}"
            for one, other in zip(old, new, strict=False):
                yield from self.differences(one, other, _item(place, one))
        elif isinstance(old, str):
            if _DEFAULT_NAME.fullmatch(old) and _DEFAULT_NAME.fullmatch(new):
                return
            if _name(place) in self._random and new not in self._aliases.values():
                self._aliases.setdefault(old, new)
            if new != self._aliases.get(old, old):
                yield f"{place} was {old!r}, and is {new!r}"
        elif old != new:
            yield f"{place} was {old!r}, and is {new!r}"

    def _of_objects(self, old, new, place):
        if "kind" in old and type(old.get("id")) is type(new.get("id")) is int:
            self._offers[old["id"]] = new["id"]
            old = old | {"id": new["id"]}
        if place == "update":  # Updates may be added, so `seq` need only rise by one, which `Replay` checks.
            old, new = old | {"seq": new.get("seq")}, new | {"events": self.known_events(new)}
        for name, value in old.items():
            if name in new:
                yield from self.differences(value, new[name], f"{place}.{name}")
            elif not f"{place}.{name}".endswith(DROPPED):
                yield f"{place}.{name} is gone"
        for name in new.keys() - old.keys():
            if name in self._fields.get(place, ()):
                yield f"{place}.{name} was left out here, and is {new[name]!r}"

    def _learn(self, value, place):
        if isinstance(value, dict):
            self._fields.setdefault(place, set()).update(value)
            if place == f"update.events[{value.get('type')}]":
                self._event_types.add(value["type"])
            for name, inner in value.items():
                self._learn(inner, f"{place}.{name}")
        elif isinstance(value, list):
            for inner in value:
                self._learn(inner, _item(place, inner))


def _name(place):
    return place.rpartition(".")[2]


def _item(place, item):
    return f"{place}[{item.get('type', '') if isinstance(item, dict) else ''}]"
