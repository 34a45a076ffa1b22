"""The client's IP address. A forwarded one is believed only from a proxy on this machine, or a named one."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from aiohttp import web

ADDRESS = web.RequestKey("address", str)

# Some balancers add the caller's port.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def client_address(request: web.BaseRequest, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    address = _parsed(request.remote or "")
    own = _parsed(request.get_extra_info("sockname", ("",))[0])
    hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    local = address is not None and (address.is_loopback or address == own)
    # Each proxy adds its own caller on the right. What lies further left, the client may have made up.
    while address and hops and (local or any(address in proxy for proxy in proxies)):
        if (caller := _parsed(hops.pop())) is None:
            break
        address, local = caller, False
    # One household has a whole /64.
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def is_https(request: web.BaseRequest) -> bool:
    """Whether the client used HTTPS, with this server or with a proxy."""
    return request.secure or request.headers.get("X-Forwarded-Proto") == "https"


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    if found := _WITH_PORT.fullmatch(text.strip()):
        text = found[1] or found[2] or ""
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
