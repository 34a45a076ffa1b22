import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from fivehundred_cli.errors import Problem
from fivehundred_cli.session.profile import MOST_RULE_SETS, Profile
from fivehundred_cli.words.language import t


@pytest.fixture
def path(tmp_path):
    return tmp_path / "profile.json"


def guest(name):
    return {"token": f"token of {name}", "user": {"id": name, "name": name}}


def test_choices_are_remembered_in_private(path):
    profile = Profile.load(path)
    profile.bell, profile.rules, profile.muted = True, {"preset": "classic"}, {"u1", "u2"}
    profile.save()
    profile.muted.discard("u1")
    profile.save()
    again = Profile.load(path)
    assert (again.bell, again.rules, again.muted) == (True, {"preset": "classic"}, {"u2"})
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_terminals_that_write_at_once_lose_nothing(path):
    def write(name):
        profile = profiles[name]
        for number in range(5):
            profile.guests[f"{name}{number}"] = guest(name)
            profile.muted.add(f"{name}{number}")
            profile.save()

    profiles = {name: Profile.load(path) for name in "abcd"}
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write, profiles))
    assert len(Profile.load(path).guests) == len(Profile.load(path).muted) == 20


def test_two_first_starts_under_one_name_become_one_player(path):
    first, second = Profile.load(path), Profile.load(path)
    first.guests["ada"], second.guests["ada"] = guest("first"), guest("second")
    first.save()
    second.save()
    assert second.guests["ada"] == guest("first")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_is_read_and_its_extras_kept(path, encoding):
    path.write_bytes('{\r\n"format": 1,\r\n"name": "Zoë", "later": 7\r\n}\r\n'.encode(encoding))
    profile = Profile.load(path)
    assert profile.name == "Zoë"
    profile.save()
    assert json.loads(path.read_bytes())["later"] == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 1, "gue', "line 1 is cut short"),
        (b"\xff\x00\x01", "not JSON"),
        (b"[]", "no format number"),
        (b'{"format": 2}', "newer"),
        (b'{"format": 1, "guests": {"a": {}}}', '"guests"'),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(path, content, cause):
    opened_earlier = Profile.load(path)
    path.write_bytes(content)
    for attempt in (lambda: Profile.load(path), opened_earlier.save):
        with pytest.raises(Problem, match=cause) as problem:
            attempt()
        assert str(path) in str(problem.value)
    assert path.read_bytes() == content


def test_a_copied_profile_is_closed_to_others_once_it_is_read(tmp_path):
    path = tmp_path / "profile.json"
    path.write_text('{"format": 1}')
    path.chmod(0o644)
    Profile.load(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_the_first_and_latest_guests_to_be_displaced_are_kept(tmp_path):
    profile = Profile(tmp_path / "profile.json")
    for number in range(30):
        profile.put_guest("here ada", {"token": "t", "user": {"id": str(number), "name": "Ada"}})
        profile.save()
    kept = Profile.load(profile.path).set_aside["here ada"]
    assert [int(guest["user"]["id"]) for guest in kept] == [*range(10), *range(19, 29)]


def test_sets_of_rules_are_kept_renamed_deleted_and_bounded(tmp_path):
    profile = Profile.load(tmp_path / "profile.json")
    for hands in range(1, MOST_RULE_SETS + 1):
        profile.keep_rules(f"Set {hands}", f"classic,hands:{hands}")
    with pytest.raises(Problem, match=t.rule_sets.full(most=MOST_RULE_SETS)):
        profile.keep_rules("One more", "quebec")
    profile.keep_rules("“Mémé”", "classic,hands:1")
    profile.keep_rules("set 2", None)
    kept = Profile.load(profile.path)
    assert kept.rule_sets[kept.set_named("meme")] == "classic,hands:1"
    assert kept.rule_sets.keys().isdisjoint(["Set 1", "Set 2"]) and len(kept.rule_sets) == MOST_RULE_SETS - 1
