"""The backup file: a ZIP of `live.db`, `archive.db` and a manifest."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from fivehundred_migrations import is_known

from ..db.database import FIRST_REVISION
from ..store.interface import PAIR, WRONG_PAIR, marks_conflict
from ..store.sqlite import file as live_file
from .errors import BackupError

FORMAT = 1
LIVE, ARCHIVE, _MANIFEST = "live.db", "archive.db", "fivehundred-backup.json"
NEWER = "A newer version of Five Hundred wrote this data. Use that version."
# zipfile raises RuntimeError where a damaged header speaks of a password or an unknown compression.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, sqlite3.DatabaseError)


class Manifest(msgspec.Struct, frozen=True):
    format: int
    taken_at: int
    stopped: bool  # No server was running.
    other_tables: list[str]  # Other programs', in PostgreSQL. An earlier version's restore needs the list.


def pack(directory: Path, manifest: Manifest, output: IO[bytes]) -> None:
    _check_versions(directory)
    _check_pair(directory)
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr(_MANIFEST, msgspec.json.encode(manifest))
        for name in (LIVE, ARCHIVE):
            (directory / name).chmod(0o600)  # Unzipping gives it this mode.
            package.write(directory / name, name)


def unpack(source: Path, directory: Path) -> Manifest:
    """Extract a backup, and check that it is whole and that this version can read it."""
    try:
        with ZipFile(source) as package:
            fields = msgspec.json.decode(package.read(_MANIFEST), type=dict)
            if msgspec.convert(fields["format"], int) > FORMAT:
                raise BackupError(NEWER)
            manifest = msgspec.convert(fields, Manifest)
            package.extractall(directory, (LIVE, ARCHIVE))
        for name in (LIVE, ARCHIVE):
            if _value(directory / name, "PRAGMA quick_check") != "ok":
                raise BadZipFile
        _check_versions(directory)
    except _DAMAGE:
        raise BackupError("That is not a file from `fivehundred admin backup`, or it is damaged.") from None
    return manifest


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as package:
            return _MANIFEST in package.namelist()
    except BadZipFile:
        return False


def taken_at(path: Path) -> int | None:
    """None if it is not a backup that can be opened."""
    try:
        with ZipFile(path) as package:
            return msgspec.json.decode(package.read(_MANIFEST), type=Manifest).taken_at
    except (*_DAMAGE, OSError):
        return None


def revision_of(archive: Path) -> str:
    return str(_value(archive, "SELECT max(version_num) FROM alembic_version"))


def _check_versions(directory: Path) -> None:
    _value(directory / LIVE, "SELECT count(*) FROM tables")
    live_format = int(str(_value(directory / LIVE, "PRAGMA user_version")))
    if live_format > live_file.FORMAT or not is_known(revision_of(directory / ARCHIVE)):
        raise BackupError(NEWER)


def _check_pair(directory: Path) -> None:
    live = _value(directory / LIVE, f"SELECT max(value) FROM memos WHERE key = '{PAIR}'")
    archive = None
    if revision_of(directory / ARCHIVE) != FIRST_REVISION:
        archive = _value(directory / ARCHIVE, f"SELECT max(value) FROM settings WHERE name = '{PAIR}'")
    if marks_conflict(live, archive):
        raise BackupError(WRONG_PAIR)


def _value(path: Path, sql: str) -> Any:
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchone()[0]
