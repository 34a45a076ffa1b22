"""The sentences about recent partners and their invites."""

from datetime import datetime

from fivehundred_client.protocol import Invite, RecentPartner

from .language import t
from .text import harmless


def describe_partner(partner: RecentPartner) -> str:
    day, name = datetime.fromtimestamp(partner["last_played"] / 1000), harmless(partner["name"])
    return t.invite.partner(name=name, online=partner["online"], games=partner["games"], day=day)


def describe_delivery(partner: RecentPartner, reached: bool, link: str | None) -> str:
    return t.invite.delivery(name=harmless(partner["name"]), reached=reached, link=link or "")


def describe_invite(invite: Invite) -> str:
    return harmless(t.invite.to_table(name=invite["inviter"]["name"], table=invite["name"]))
