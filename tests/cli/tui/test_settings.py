from fivehundred_cli.tui.settings import SettingsDraft
from fivehundred_server.protocol.catalogue import SETTINGS


def choose(draft, **values):
    for name, value in values.items():
        draft.values[name] = value
        draft.touch(name)
    return draft.fields["turn_seconds"], draft.fields["take_backs"]


def test_a_new_table_follows_suggestions_where_the_player_has_not_chosen():
    draft = SettingsDraft(SETTINGS)
    assert choose(draft) == (45, False)
    assert choose(draft, private=True) == (0, True)
    assert choose(draft, private=False) == (45, False)
    assert choose(draft, turn_seconds=15, private=True) == (15, True)


def test_a_table_that_exists_keeps_its_settings():
    current = SettingsDraft(SETTINGS).fields | {"name": "Friday", "hints": True, "hints_auto": True}
    draft = SettingsDraft(SETTINGS, current)
    assert choose(draft, private=True) == (45, False)
    assert (draft.fields["name"], draft.fields["hints"]) == ("Friday", "auto")


def test_what_a_choice_requires_is_sent_only_while_it_is_chosen():
    draft = SettingsDraft(SETTINGS)
    assert choose(draft, take_backs=True, rated=True) == (45, False)
    assert draft.fields["hints"] is False
    assert choose(draft, rated=False) == (45, True)
