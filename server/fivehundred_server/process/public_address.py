"""The address at which other people can reach this server: for invitations, and for its certificate."""

import re
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import ifaddr
from yarl import URL

from ..config import HTTP_PORT, HTTPS_PORT, LETS_ENCRYPT, Config, StartupError

_VIRTUAL = re.compile("^(docker|br-|veth|virbr|vmnet|bridge|u?tun|wg)|virtual|vmware|hyper-v", re.IGNORECASE)
# Nothing that HTML, a cookie or a proxy would spell another way.
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_DOMAIN = re.compile(rf"(?=.{{1,253}}$)(?:{_LABEL}\.)*{_LABEL}")
_AN_ADDRESS = re.compile(r"[\d.]+(:\d+)?|\[.*\](:\d+)?|[\da-f]*:[\da-f]*:[\da-f:.]*", re.IGNORECASE)


def invite_url(config: Config, port: int) -> str | None:
    if config.public_url:
        return config.public_url
    if config.domain:
        return f"https://{config.domain}" + ("" if port == HTTPS_PORT else f":{port}")
    if config.in_container:  # Its addresses and its port are not the ones that players reach.
        return None
    host = _lan_address() if config.host in ("0.0.0.0", "::") else config.host
    if host is None or is_loopback(host):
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


def tidy_domain(typed: str) -> str | None:
    """The name as DNS spells it, from the ways in which people type and paste one."""
    if not (text := typed.strip()):
        return None
    name, _, path = re.sub("^https?://", "", text, flags=re.IGNORECASE).partition("/")
    name = name.removesuffix(f":{HTTPS_PORT}")
    if re.search(r"[\s,;]", text):
        problem = "takes one name. Give the one that players will use."
    elif _AN_ADDRESS.fullmatch(name):
        problem = "takes a name, not an IP address. Make a name lead to that address, and give the name."
    elif re.search(r":\d+$", name):
        problem = "takes a name with no port. Give the port as --port."
    elif path.strip("/"):
        problem = "takes a name with no path. To serve under a path, give --public-url as well."
    else:
        with suppress(ValueError):
            spelt = (URL.build(host=name).raw_host or "").lower().removesuffix(".")
            if _DOMAIN.fullmatch(spelt):
                return spelt
        problem = f"takes a name such as cards.example.org, not {text!r}."
    raise StartupError(f"--domain {problem}")


def with_https(config: Config, domain: str | None, http_port: int | None, directory: str | None) -> Config:
    """The settings with `--domain` and its flags, unless they contradict each other."""
    directory = (directory or "").strip()
    if not domain:
        if http_port is not None or directory:
            raise StartupError("--http-port and --acme-directory are for HTTPS. Give --domain too.")
        return config
    config = replace(
        config,
        domain=domain,
        http_port=HTTP_PORT if http_port is None else http_port,
        acme_directory=_tidy_directory(directory) if directory else LETS_ENCRYPT,
    )
    if config.port == config.http_port != 0:
        raise StartupError(f"--port is for HTTPS and --http-port for HTTP. Both cannot be {config.port}.")
    if config.public_url and not _is_https_at(config.public_url, domain):
        raise StartupError(
            f"--domain sets the public address to https://{domain}. Leave out --public-url, or use it only "
            "to add a port or a path to that."
        )
    return config


def _is_https_at(address: str, domain: str) -> bool:
    with suppress(ValueError):
        return (url := URL(address)).scheme == "https" and url.raw_host == domain
    return False


def _tidy_directory(typed: str) -> str:
    text = typed if "://" in typed else f"https://{typed}"
    with suppress(ValueError):
        url = URL(text)
        is_safe = url.scheme == "https" or (url.scheme == "http" and is_loopback(url.host or ""))
        if url.host and is_safe and not url.user and " " not in text:
            return text
    raise StartupError("--acme-directory takes an address such as https://acme.example.org/directory.")


def _lan_address() -> str | None:
    real = (adapter for adapter in ifaddr.get_adapters() if not _VIRTUAL.search(adapter.nice_name))
    addresses = [ip_address(each.ip) for adapter in real for each in adapter.ips if isinstance(each.ip, str)]
    usable = [address for address in addresses if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168, and VPNs mostly do not.
    usable.sort(key=lambda address: (not str(address).startswith("192.168."), not address.is_private))
    return str(usable[0]) if usable else None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
