"""`fivehundred serve`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

_LONGEST_THOUGHT = 30


def _option(flag: str, metavar: str | None, help: str, **limits: Any) -> Any:
    variable = "FIVEHUNDRED_" + flag.replace("-", "_").upper()
    return typer.Option(f"--{flag}", metavar=metavar, help=help, envvar=variable, **limits)


def _seconds(seconds: float) -> float:
    if not 0 <= seconds <= _LONGEST_THOUGHT:
        raise typer.BadParameter(f"Give a number of seconds from 0 to {_LONGEST_THOUGHT}.")
    return seconds


def serve(
    host: Annotated[
        str, _option("host", "ADDRESS", "Where to listen. 0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    port: Annotated[int, _option("port", "PORT", "0 picks a free one.", min=0, max=65535)] = 8500,
    data_dir: Annotated[
        Path | None, _option("data-dir", "DIR", "For SQLite's files. The default is in your user directory.")
    ] = None,
    redis_url: Annotated[str | None, _option("redis-url", "URL", "Keep live tables in Redis.")] = None,
    database_url: Annotated[
        str | None, _option("database-url", "URL", "Keep guests and finished games in PostgreSQL.")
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
            "The expert's time for a move. With 0, steady plays for it.",
            callback=_seconds,
        ),
    ] = 1,
    trusted_proxy: Annotated[
        list[str] | None,
        _option("trusted-proxy", "ADDRESS", "An address or network whose X-Forwarded-For is believed."),
    ] = None,
    metrics_token: Annotated[
        str | None, _option("metrics-token", "TOKEN", "Serve /metrics to those who bear this token.")
    ] = None,
    no_rate_limits: Annotated[
        bool, _option("no-rate-limits", None, "Lift the quotas, for load tests. Limits of size stay.")
    ] = False,
) -> None:
    """Host games."""
    from fivehundred import InvalidRules, Rules
    from fivehundred_server import workers as server
    from fivehundred_server.config import Config, StartupError, networks

    from .profile import home
    from .text import harmless

    try:
        config = Config(
            host=host.strip().removeprefix("[").removesuffix("]"),
            port=port,
            data_dir=data_dir.expanduser() if data_dir else home() / "server",
            redis_url=(redis_url or "").strip() or None,
            database_url=(database_url or "").strip() or None,
            workers=workers,
            think=think,
            rate_limits=not no_rate_limits,
            rules=Rules.parse(rules),
            trusted_proxies=networks(trusted_proxy or ()),
            metrics_token=(metrics_token or "").strip() or None,
        )
        server.serve(config, lambda url: _announce(url, config.host))
    except (StartupError, InvalidRules) as error:
        print(harmless(str(error)), file=sys.stderr)
        raise typer.Exit(1) from None


def _announce(url: str, host: str) -> None:
    from .choices import DEFAULT_SERVER

    server = "" if url == DEFAULT_SERVER else f" --server {url}"
    if host in ("127.0.0.1", "localhost", "::1"):
        others = "Only this computer can reach it. To let others in, add --host 0.0.0.0."
    else:
        others = f"On other computers, add --server THIS-COMPUTER:{url.rpartition(':')[2]}."
    print(
        f"Five Hundred is serving at {url}",
        f"To play, in another terminal:  fivehundred{server} --name YOUR-NAME",
        "(In a checkout, write scripts/run for fivehundred.)",
        others,
        sep="\n",
        flush=True,
    )
