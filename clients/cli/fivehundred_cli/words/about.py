"""Sentences about the server itself: its operator's contact and rules, what it keeps, and their refusals."""

from fivehundred_client.protocol import About

from .language import t
from .text import Section

BANNED = "refusal.banned_from_server"
_NEED_AN_ACCOUNT = ("operator_refusal.account_for_chat", "operator_refusal.account_for_public_tables")


def describe_server(about: About) -> list[Section]:
    policy = about["policy"]
    tables, chat = policy["account_for_public_tables"], policy["account_for_chat"]
    needed = [t.about.account_needed(tables=tables, chat=chat)] if tables or chat else []
    kept = (t.list.labelled(first=fact["title"], last=fact["text"]) for fact in about["kept"])
    return [
        (t.about.contact(), [policy["contact"] or t.about.no_contact()]),
        (t.about.house_rules(), [*policy["house_rules"].splitlines(), *needed]),
        (t.about.kept(), [line for fact in kept for line in fact.splitlines()]),
    ]


def describe_failure(failure: Exception) -> str:
    """With the way on, if it is a refusal by the operator's rules."""
    reason = getattr(failure, "id", "")
    if reason in _NEED_AN_ACCOUNT:
        return t.about.how_to_register(refusal=str(failure))
    if reason in (BANNED, "operator_refusal.silenced"):
        return t.about.how_to_reach(refusal=str(failure))
    return str(failure)
