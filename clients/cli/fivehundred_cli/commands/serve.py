"""`fivehundred serve`. The server is imported late, so that its `--help` is quick."""

import os
import shlex
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..console.output import print_qr_code
from ..options import failing_on
from ..session.choices import DEFAULT_PORT, DEFAULT_SERVER
from ..session.profile import home
from ..words.text import harmless

if TYPE_CHECKING:
    from fivehundred_server.config import Config

_LONGEST_THOUGHT = 30
_LAST_PORT = 65535
_NO_VOLUME = (
    "WARNING: {0} is not on a volume, so all users and games will be lost when this container is replaced. "
    "Mount one there, as with `docker run --volume fivehundred:{0}`."
)
_BACKUPS, _MOST_BACKUPS = 7, 365
LAST_DATA_DIR = "last-data-dir"


def _option(flag: str, metavar: str | None, help: str, **limits: Any) -> Any:
    variable = "FIVEHUNDRED_" + flag.replace("-", "_").upper()
    return typer.Option(f"--{flag}", metavar=metavar, help=help, envvar=variable, **limits)


def _seconds(seconds: float) -> float:
    if not 0 <= seconds <= _LONGEST_THOUGHT:
        raise typer.BadParameter(f"Give a number of seconds from 0 to {_LONGEST_THOUGHT}.")
    return seconds


DataDir = Annotated[
    Path | None,
    _option("data-dir", "DIR", "For SQLite's files, and copies. The default is in your user directory."),
]
RedisUrl = Annotated[str | None, _option("redis-url", "URL", "Keep live tables in Redis.")]
DatabaseUrl = Annotated[
    str | None, _option("database-url", "URL", "Keep users and finished games in PostgreSQL.")
]


def stores(data_dir: Path | None, redis_url: str | None, database_url: str | None) -> dict[str, Any]:
    return {
        "data_dir": data_dir.expanduser() if data_dir else (home() / "server").resolve(),
        "redis_url": (redis_url or "").strip() or None,
        "database_url": (database_url or "").strip() or None,
    }


def serve(
    share: Annotated[
        bool, _option("share", None, "Let the home network in, and print its address with a QR code.")
    ] = False,
    domain: Annotated[
        str | None,
        _option("domain", "NAME", "Serve HTTPS at this name. It accepts the certificate authority's terms."),
    ] = None,
    public_url: Annotated[
        str | None,
        _option("public-url", "URL", "The address for invitations, if a proxy or tunnel gives one."),
    ] = None,
    host: Annotated[
        str | None,
        _option("host", "ADDRESS", "Where to listen. [default: 127.0.0.1; all with --share or --domain]"),
    ] = None,
    port: Annotated[
        int | None,
        _option(
            "port",
            "PORT",
            "0 picks a free one. [default: $PORT or 8500; 443 with --domain]",
            min=0,
            max=_LAST_PORT,
        ),
    ] = None,
    http_port: Annotated[
        int | None,
        _option("http-port", "PORT", "With --domain, for plain HTTP. [default: 80]", min=0, max=_LAST_PORT),
    ] = None,
    acme_directory: Annotated[
        str | None,
        _option(
            "acme-directory", "URL", "With --domain, the certificate authority. [default: Let's Encrypt]"
        ),
    ] = None,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    accept_lossy_redis: Annotated[
        bool, _option("accept-lossy-redis", None, "Start on a Redis whose settings can lose moves.")
    ] = False,
    backups: Annotated[
        int | None,
        _option(
            "backups",
            "N",
            f"Nightly backups to keep. [default: {_BACKUPS}, or 0 with Redis or PostgreSQL]",
            min=0,
            max=_MOST_BACKUPS,
        ),
    ] = None,
    workers: Annotated[
        int, _option("workers", "N", "Processes on this port. Several need Redis.", min=1, max=256)
    ] = 1,
    rules: Annotated[
        str, _option("rules", "RULES", "For tables that choose none, such as 'australian, slam=no'.")
    ] = "classic",
    think: Annotated[
        float,
        _option(
            "think",
            "SECONDS",
            "The expert's time for a move. With 0, it plays without search.",
            callback=_seconds,
        ),
    ] = 1,
    no_compile_ahead: Annotated[
        bool,
        _option("no-compile-ahead", None, "Compile the search when it is first wanted, not at the start."),
    ] = False,
    time_zone: Annotated[
        str | None,
        _option(
            "time-zone",
            "NAME",
            "Where the day turns for the daily deal and the puzzle, such as Australia/Sydney. "
            "It is stored. A new server takes this machine's.",
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        _option("trusted-proxy", "ADDRESS", "An address or network whose X-Forwarded-For is believed."),
    ] = None,
    metrics_token: Annotated[
        str | None, _option("metrics-token", "TOKEN", "Serve /metrics to those who bear this token.")
    ] = None,
    invitation_code: Annotated[
        str | None, _option("invitation-code", "CODE", "Members only: newcomers need this code.")
    ] = None,
    no_rate_limits: Annotated[
        bool, _option("no-rate-limits", None, "Lift the quotas, for load tests. Limits of size stay.")
    ] = False,
    in_container: Annotated[
        bool, _option("in-container", None, "Never invite to this machine's own address. The image sets it.")
    ] = False,
) -> None:
    """Host games."""
    from fivehundred import InvalidRules, Rules
    from fivehundred_server import app as server
    from fivehundred_server.accounts.invitations import clean_code
    from fivehundred_server.config import HTTPS_PORT, Config, StartupError, networks
    from fivehundred_server.process.listening import every_address
    from fivehundred_server.process.public_address import tidy_domain, tidy_public_url, with_https
    from fivehundred_server.protocol.refusals import BadRequest
    from fivehundred_server.stores import places
    from fivehundred_server.time_zones import UnknownZone, find_zone

    with failing_on(StartupError, InvalidRules, BadRequest, UnknownZone):
        if domain := tidy_domain(domain or ""):
            host, port = host or every_address(), HTTPS_PORT if port is None else port
        host = host or ("0.0.0.0" if share else "127.0.0.1")
        config = Config(
            host=host.strip().removeprefix("[").removesuffix("]"),
            port=_platform_port() if port is None else port,
            public_url=tidy_public_url(public_url or ""),
            in_container=in_container,
            **stores(data_dir, redis_url, database_url),
            accept_lossy_redis=accept_lossy_redis,
            workers=workers,
            think=think,
            compile_ahead=not no_compile_ahead,
            rate_limits=not no_rate_limits,
            rules=Rules.parse(rules),
            time_zone=find_zone(time_zone) if time_zone and time_zone.strip() else None,
            trusted_proxies=networks(trusted_proxy or ()),
            metrics_token=(metrics_token or "").strip() or None,
            invitation_code=clean_code(invitation_code) if invitation_code else None,
        )
        config = with_https(config, domain, http_port, acme_directory)
        is_embedded = all(isinstance(place, Path) for place in places(config))
        config = replace(config, backups=_BACKUPS * is_embedded if backups is None else backups)
        if os.getenv("PORT") and os.getenv("DATABASE_URL") and not (data_dir or config.database_url):
            raise StartupError(
                "PORT and DATABASE_URL are set, as on a platform that wipes its disk. If that database is "
                "for Five Hundred, set FIVEHUNDRED_DATABASE_URL to it, and FIVEHUNDRED_REDIS_URL for games "
                "in play. Or set FIVEHUNDRED_DATA_DIR to a disk that lasts."
            )
        server.serve(config, partial(_announce, config=config, qr_code=share))


def _platform_port() -> int:
    from fivehundred_server.config import StartupError

    typed = os.getenv("PORT", "").strip() or str(DEFAULT_PORT)
    if not (typed.isdecimal() and int(typed) <= _LAST_PORT):
        raise StartupError(
            f"PORT should be a number up to {_LAST_PORT}, not {typed!r}. Change it, or give --port."
        )
    return int(typed)


def _note_data_dir(data_dir: Path) -> None:
    """For `admin`. A service's account may have no home, and then no default directory to mistake."""
    from fivehundred_server.process.private_files import new_private_file

    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True, mode=0o700)
        with new_private_file(home() / LAST_DATA_DIR) as note:
            note.write(os.fsencode(data_dir.resolve()))


def _announce(
    url: str, code: str | None, about_the_day: str | None, *, config: "Config", qr_code: bool
) -> None:
    """Say where the server is listening, and how to reach it."""
    from fivehundred_server.http.page import MISSING, is_built
    from fivehundred_server.process.public_address import invite_url, with_code
    from fivehundred_server.service.readiness import notify_ready
    from fivehundred_server.stores import places, unkept_data

    _note_data_dir(config.data_dir)
    reach = url if config.domain else invite_url(config, int(url.rpartition(":")[2]))
    server = "" if url == DEFAULT_SERVER else f" --server {url}"
    print(f"Five Hundred is serving at {url}")
    print(harmless("Games in play are in {}. Users and finished games are in {}.".format(*places(config))))
    if unkept := unkept_data(config):
        print(harmless(_NO_VOLUME.format(unkept)))
    if about_the_day:
        print(about_the_day)
    if code:
        server += f" --code {shlex.quote(code)}"
        print(f"It is for members. Newcomers need the invitation code {code}")
    here = with_code(url, code) if code else "that"
    print(f"Open {here} in a browser to play." if is_built(config) else MISSING)
    print(f"In another terminal:  fivehundred{server} --name YOUR-NAME   (in a checkout, scripts/run)")
    if reach:
        print(f"Others can play at {with_code(reach, code)}")
    elif config.in_container:
        print("In a container, invitations carry the address at which you open the page, or --public-url.")
    elif config.host in ("0.0.0.0", "::"):
        print("This computer has no address on a network, so invitations work only here.")
    else:
        print("Only this computer can reach it. To let your home network in: fivehundred serve --share")
    if reach and qr_code:
        print_qr_code(with_code(reach, code))
    sys.stdout.flush()
    notify_ready()
