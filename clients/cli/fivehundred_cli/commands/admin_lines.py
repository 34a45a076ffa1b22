"""What `fivehundred admin` prints. The lines hold users' text, so they are for `print_lines`."""

import json
from collections.abc import Iterator
from datetime import datetime

from fivehundred_server.protocol import operating as wire
from fivehundred_server.protocol.users import Person
from fivehundred_server.protocol.wording import worded
from fivehundred_words import ENGLISH


def as_json(value: object) -> str:
    """In ASCII, which can do nothing to a terminal."""
    return json.dumps(json.loads(worded(value, ENGLISH)))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def when(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000).astimezone():%Y-%m-%d %H:%M}"


def where(table_ids: list[str]) -> str:
    return f"at {', '.join(table_ids)}" if table_ids else "at no table"


def person(user: Person) -> str:
    return f"{user.id}  {user.name}: {'registered' if user.username else 'guest'}{' program' * user.bot}"


def online(each: wire.Online) -> str:
    return f"{person(each.user)}, {counted(each.connections, 'connection')}, {where(each.tables)}"


def status(each: wire.UserStatus) -> str:
    marks = [name for name in ("operator", "banned", "silenced") if getattr(each, name)]
    return ", ".join([person(each.user), *marks, f"since {when(each.created_at)}"])


def table(each: wire.ListedTable) -> list[str]:
    scores = " to ".join(map(str, each.scores))
    facts = [
        "private" if each.private else "public",
        *(["rated"] if each.rated else []),
        each.status if each.status == "waiting" else f"{each.status} at {scores}",
        f"hosted by {each.host.name}" if each.host else "with no host",
    ]
    seats = (f"    {person(seat.user)}{'' if seat.present else ', away'}" for seat in each.people)
    return [f"{each.id}  {each.name}: {', '.join(facts)}", *seats]


def report(each: wire.AbuseReport, with_chat: bool) -> Iterator[str]:
    state, at = "closed" if each.closed else "open", f"{each.table} {each.table_name}".strip()
    yield f"Report {each.id}, {state}, {when(each.at)}, at {at}"
    yield f"    About  {status(each.about) if each.about else f'{each.name}, who has since been deleted'}"
    if each.about and each.about.user.name != str(each.name):
        yield f"    Then   {each.name}"
    yield f"    From   {person(each.reporter) if each.reporter else 'someone who has since been deleted'}"
    yield f"    Says   {each.text}"
    yield f"    Chat   {counted(len(each.chat), 'line')}"
    for line in each.chat if with_chat else ():
        # The id comes first, as a name could pass for another's.
        yield f"      {'>' if line.user == each.user else ' '} {line.user}  {line.name}: {line.text}"


def action(each: wire.LoggedAction) -> str:
    return f"{when(each.at)}  {each.by} ({each.via})  {each.text}"


def needs_account(policy: wire.Policy) -> Iterator[str]:
    yield f"Public tables {'need an account' if policy.account_for_public_tables else 'are open to guests'}."
    yield f"Chat {'needs an account' if policy.account_for_chat else 'is open to guests'}."


def health(facts: wire.Health) -> Iterator[str]:
    backup, certificate = facts.backup, facts.certificate
    rows = [
        ("Version", facts.version),
        ("People", facts.people),
        ("Tables", facts.tables),
        ("Open reports", "unknown" if facts.open_reports is None else facts.open_reports),
        ("Coach's queue", "unknown" if facts.coach_queue is None else counted(facts.coach_queue, "hand")),
        ("Live store", _store(facts.live)),
        ("Archive", _store(facts.archive)),
        ("Last backup", when(backup.at) if backup and backup.at else "none known"),
        ("Certificate", _certificate(certificate) if certificate else "none of its own"),
        *(("Process", _process(each)) for each in facts.processes),
        *(("Problem", problem) for problem in facts.problems),
    ]
    return (f"{label:<14}{value}" for label, value in rows)


def _store(store: wire.StoreHealth) -> str:
    return f"{store.kind}, {'up' if store.up else 'down'}"


def _certificate(each: wire.CertificateHealth) -> str:
    return f"{each.domain}, {f'until {when(each.expires_at)}' if each.expires_at else 'none yet'}"


def _process(each: wire.ProcessHealth) -> str:
    connections = counted(each.connections, "connection")
    memory = f"{each.memory // 1_000_000} MB, " if each.memory else ""
    load = (
        f"{connections}, {memory}lag up to {each.lag} ms, {counted(sum(each.slow.values()), 'slow command')}"
    )
    return f"{each.pid} on {each.host}, {each.version}, since {when(each.started_at)}, {load}"
