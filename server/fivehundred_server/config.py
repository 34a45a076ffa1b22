"""What an operator chooses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from fivehundred import Rules

from .clock import SECOND, Clock, system_clock

_BUILT_PAGE = Path(__file__).with_name("page")
HTTP_PORT, HTTPS_PORT = 80, 443
LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"


class StartupError(Exception):
    """The server cannot start. The message is one line that names the cause."""


@dataclass(frozen=True, kw_only=True)
class Config:
    data_dir: Path
    host: str = "127.0.0.1"
    port: int = 8500
    redis_url: str | None = None
    database_url: str | None = None
    accept_lossy_redis: bool = False
    public_url: str | None = None
    domain: str | None = None
    http_port: int = HTTP_PORT
    acme_directory: str = LETS_ENCRYPT
    in_container: bool = False
    page_dir: Path = _BUILT_PAGE
    workers: int = 1
    think: float = 1
    backups: int = 0  # How many nightly ones are kept.
    compile_ahead: bool = False
    rate_limits: bool = True
    rules: Rules = field(default_factory=Rules)
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    metrics_token: str | None = None
    invitation_code: str | None = None
    time_zone: str | None = None  # An IANA name. With none, the stored zone stands.
    clock: Clock = system_clock
    heartbeat: int = SECOND
    push_stand_in: str | None = (
        None  # For tests, with no flag: the origin that gets every service's requests.
    )

    @property
    def base_path(self) -> str:
        """The path that the server is hosted under, such as `/cards`, or nothing."""
        return urlsplit(self.public_url or "").path


def networks(typed: Iterable[str]) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(item, strict=False) for item in " ".join(typed).replace(",", " ").split())
    except ValueError as error:
        raise StartupError(
            f"--trusted-proxy takes an address or a network, such as 10.0.0.0/8: {error}."
        ) from None
