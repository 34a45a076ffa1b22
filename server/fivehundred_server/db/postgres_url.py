"""A database's URL as providers and other drivers write it, in libpq's terms.

What only tunes another driver is left out. What bears on safety, or on where the data goes, is translated or
refused. Anything else is a setting for the session, which PostgreSQL refuses if it has none of that name.
"""

import os
import re
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

from psycopg import ProgrammingError, pq
from psycopg.conninfo import conninfo_to_dict

from ..config import StartupError

URL_ADVICE = (
    "The database URL should look like postgresql://user:password@host:5432/name. "
    "In the user and password, write @ as %40, / as %2F, ? as %3F, % as %25 and a space as %20."
)


def _folded(key: str) -> str:
    return re.sub(r"[_-]", "", key.lower())


_KEYWORDS = {_folded(name := option.keyword.decode()): name for option in pq.Conninfo.get_defaults()}
_KEYWORDS |= {"database": "dbname", "username": "user", "sslca": "sslrootcert"}
_TRANSLATED = ("ssl", "sslaccept", "schema", "currentschema", "searchpath")
_FOR_OTHER_DRIVERS = {
    _folded(name)
    for names in (
        "supa workaround pool_mode",  # Supabase
        "pgbouncer connection_limit pool_timeout socket_timeout statement_cache_size",  # Prisma
        "max_connection_lifetime max_idle_connection_lifetime",
        "uselibpqcompat",  # node-postgres
        "prepared_statement_cache_size prepare_threshold",  # asyncpg, psycopg and JDBC
        "default_query_exec_mode pool_max_conns pool_min_conns pool_max_conn_lifetime",  # pgx
        "pool encoding prepared_statements reconnect server_version charset",  # Rails and Doctrine
    )
    for name in names.split()
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}
# A dashboard's button may copy a whole command, or a quoted URL.
_WRAPPED = re.compile(r"""(?:psql\s+)?(['"]?)(?:jdbc:)?(.*)\1""", re.DOTALL)


class ReadUrl(NamedTuple):
    options: dict[str, Any]
    search_path: list[str]
    own_schema: str | None  # It is made if it is missing.


def read_url(url: str) -> ReadUrl:
    unwrapped = _WRAPPED.fullmatch(url)
    address, _, query = (unwrapped[2] if unwrapped else url).partition("?")
    scheme, _, place = address.partition("://")
    if scheme.lower().partition("+")[0] not in ("postgres", "postgresql"):
        raise StartupError(URL_ADVICE)
    given, foreign, settings = {}, {}, []
    for key, _, value in (pair.partition("=") for pair in query.split("&") if pair):
        name = _folded(key)
        if name == "options":
            settings.append(unquote_plus(value))
        elif name in _KEYWORDS:
            given[_KEYWORDS[name]] = unquote(value)
        elif "@" in key + value:
            raise StartupError(URL_ADVICE)
        elif name in _TRANSLATED:
            foreign[name] = unquote_plus(value)
        elif name.startswith(("ssl", "tls")):
            # A pooler may ignore a setting that it does not know.
            raise StartupError(
                f"The database URL's {key[:40]}= is another driver's. Say how to secure the connection with "
                "sslmode=verify-full, sslrootcert=FILE, and for a client's certificate sslcert= and sslkey=."
            )
        elif name not in _FOR_OTHER_DRIVERS:
            settings.append("-c " + re.sub(r"[\\\s]", r"\\\g<0>", unquote_plus(f"{key}={value}")))
    given = _with_tls({key: value for key, value in given.items() if value}, foreign)
    try:
        options = conninfo_to_dict(f"postgresql://{place}", **given, options=" ".join(settings) or None)
    except (ProgrammingError, UnicodeError):
        # The error's own text may quote the password.
        raise StartupError(URL_ADVICE) from None
    # An @ anywhere else is the end of a password that was cut short, which an error would quote too.
    if any("@" in str(options.get(part)) for part in ("host", "port", "dbname", "options")):
        raise StartupError(URL_ADVICE)
    return ReadUrl(options, *_schemas(foreign))


def _with_tls(given: dict[str, str], foreign: dict[str, str]) -> dict[str, str]:
    if mode := given.get("sslmode") or foreign.get("ssl"):
        given["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    if accept := foreign.get("sslaccept"):
        if accept not in ("strict", "accept_invalid_certs"):
            raise StartupError("The database URL's sslaccept= should be strict or accept_invalid_certs.")
        # Prisma's sslcert is the authority's, where libpq's is the client's and comes with a key.
        authority = None if "sslkey" in given else given.pop("sslcert", None)
        if accept == "strict":
            given |= {"sslmode": "verify-full"} | ({"sslrootcert": authority} if authority else {})
    if given.get("sslmode") == "verify-full" and not _has_own_authority():
        given.setdefault("sslrootcert", "system")
    return given


def _has_own_authority() -> bool:
    """In the places where libpq looks. With none it gives up, where other drivers trust the system's."""
    usual = ("~/.postgresql/root.crt", os.path.expandvars("%APPDATA%/postgresql/root.crt"))
    named = os.getenv("PGSSLROOTCERT") or os.getenv("PGSERVICE")
    # pathlib's would raise for a user who has no home, or may not look in it.
    found = any(os.path.exists(os.path.expanduser(place)) for place in usual)  # noqa: PTH110, PTH111
    return bool(named) or found


def _schemas(foreign: dict[str, str]) -> tuple[list[str], str | None]:
    own = foreign.get("schema") or None
    paths: set[tuple[str, ...]] = {(own,)} if own else set()
    for typed in filter(None, map(foreign.get, ("currentschema", "searchpath"))):
        names = map(str.strip, typed.split(","))
        paths.add(tuple(name.strip('"') if name.startswith('"') else name.lower() for name in names))
    if len(paths) > 1:
        raise StartupError("The database URL names different schemas. Give only schema=NAME.")
    return list(next(iter(paths), ())), own
