"""Why no certificate was given, as one line that says what to do.

The cause is read from the authority's answer: inside a home network, a look-up or a call of our own can
succeed where the world's fails, and fail where it succeeds.
"""

import re
from dataclasses import dataclass

from ..config import HTTP_PORT, Config
from ..process.public_address import is_loopback

# Some authorities report a failed look-up as a failed connection.
_LOOK_UP = re.compile(r"resolv|look ?up|no such host|NXDOMAIN|SERVFAIL", re.IGNORECASE)
_LONGEST_DETAIL = 300


@dataclass
class Failure(Exception):
    kind: str  # The last part of an ACME problem's type, or one of ours.
    detail: str
    in_challenge: bool = False
    retry_after: str = ""


def explained(failure: Failure, config: Config) -> str:
    domain, authority = config.domain, f"the certificate authority at {config.acme_directory}"
    printable = "".join(each if each.isprintable() else " " for each in failure.detail[:_LONGEST_DETAIL])
    detail = " ".join(printable.split()).rstrip(".")
    match failure.kind:
        case "unreachable":
            return f"No answer from {authority}: {detail}. Check this machine's connection, or try later."
        case "untrusted":
            return f"Cannot trust {authority}: {detail}. If it is private, set SSL_CERT_FILE to its root."
        case "garbled":
            return f"Cannot understand {authority}: {detail}. Check --acme-directory, or try later."
        case "rateLimited":
            advice = f"The certificate authority's limit for {domain} is used up. Wait, and try again."
        case "rejectedIdentifier":
            advice = f"The authority gives no certificate for {domain}. Give --domain a public name of yours."
        case "caa":
            advice = f"A CAA record in the DNS of {domain} forbids this authority. Change or remove it."
        case "externalAccountRequired":
            advice = "This authority serves only its own customers. Give --acme-directory one that is open."
        case _ if failure.in_challenge:
            advice = _why_not_reached(failure, config)
        case _:
            advice = f"The certificate authority gave no certificate for {domain}. Try again later."
    return f"{advice} The authority said: {detail}."


def _why_not_reached(failure: Failure, config: Config) -> str:
    domain, records = config.domain, "its DNS records (A, and AAAA if any)"
    if failure.kind == "dns" or _LOOK_UP.search(failure.detail.replace(str(domain), "")):
        return (
            f"The name {domain} does not lead here. Give it a DNS record (A) with this machine's public "
            "address, and allow a few minutes for that to spread."
        )
    forward = "" if config.http_port == HTTP_PORT else f" to --http-port {config.http_port}"
    if failure.kind == "connection":
        host = f" Leave out --host {config.host}, which lets nobody in." if is_loopback(config.host) else ""
        return (
            f"Port 80 of {domain} is closed to the internet. Open it in the firewall, forward it at any "
            f"router{forward}, and check that {records} have this machine's public address.{host}"
        )
    return (
        f"The name {domain} leads to another server. Give {records} this machine's public address, and "
        f"forward port 80 here{forward}."
    )
