"""The address at which other people can reach this server, for invitations."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import ifaddr

from ..config import Config, StartupError

_VIRTUAL = re.compile("^(docker|br-|veth|virbr|vmnet|bridge|u?tun|wg)|virtual|vmware|hyper-v", re.IGNORECASE)
# Nothing that HTML, a cookie or a proxy would spell another way.
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)


def invite_url(config: Config, port: int) -> str | None:
    if config.public_url:
        return config.public_url
    if config.in_container:  # Its addresses and its port are not the ones that players reach.
        return None
    host = _lan_address() if config.host in ("0.0.0.0", "::") else config.host
    if host is None or _is_loopback(host):
        return None
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def with_code(url: str, code: str | None) -> str:
    """The address that lets a newcomer in, on a server that may be members-only."""
    return f"{url}/?code={quote(code, safe='')}" if code else url


def tidy_public_url(typed: str) -> str | None:
    if not (text := typed.strip()):
        return None
    with suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"https://{text}")
        path = parts.path.rstrip("/")
        is_bare = _PATH.fullmatch(path) and not (parts.query or parts.fragment or parts.username)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and is_bare
            and " " not in text
        ):
            return f"{parts.scheme}://{parts.netloc.lower()}{path}"
    raise StartupError(
        "--public-url takes an address such as https://cards.example.org or https://club.example/cards. "
        "Its path may have letters, digits and - _ . ~"
    )


def _lan_address() -> str | None:
    real = (adapter for adapter in ifaddr.get_adapters() if not _VIRTUAL.search(adapter.nice_name))
    addresses = [ip_address(each.ip) for adapter in real for each in adapter.ips if isinstance(each.ip, str)]
    usable = [address for address in addresses if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168, and VPNs mostly do not.
    usable.sort(key=lambda address: (not str(address).startswith("192.168."), not address.is_private))
    return str(usable[0]) if usable else None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
