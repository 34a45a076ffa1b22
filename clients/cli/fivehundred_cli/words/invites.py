"""The sentences about recent partners and their invites."""

from fivehundred_client.protocol import Invite, RecentPartner

from .text import counted, day_of, harmless

NO_PARTNERS = "Once you have finished a game with someone, you can invite them from here."


def describe_partner(partner: RecentPartner) -> str:
    played = f"{counted(partner['games'], 'game')}, last {day_of(partner['last_played'])}"
    return harmless(f"{partner['name']}: {'on now' if partner['online'] else 'not on'}, {played}")


def describe_delivery(partner: RecentPartner, reached: bool, link: str | None) -> str:
    name = harmless(partner["name"])
    return f"{name} has been told." if reached else f"{name} is not on now. Send them the link: {link}"


def describe_invite(invite: Invite) -> str:
    return harmless(f"{invite['inviter']['name']} invites you to “{invite['name']}”.")
