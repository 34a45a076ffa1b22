"""`fivehundred service`: the server under systemd."""

import inspect
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from fivehundred_server.config import StartupError
from fivehundred_server.service import installer, system
from fivehundred_server.service.layout import DATA_DIR, Layout

from ..console.output import print_lines
from ..errors import Problem
from ..options import failing_on
from .serve import serve

service = typer.Typer(help="Run the server at boot, as a systemd service.", no_args_is_help=True)

LAYOUT = Layout()


def install(
    context: typer.Context,
    no_start: Annotated[
        bool, typer.Option("--no-start", help="Leave it for the next boot, as when building an image.")
    ] = False,
    **_: object,
) -> None:
    """Install the service and start it, or upgrade it. It takes the flags of `serve`, and remembers them."""
    with _explained():
        if not (shutil.which("systemctl") and (no_start or system.has_systemd())):
            raise Problem(
                "systemd is not running this machine, so there can be no service. "
                "Have whatever starts programs here run `fivehundred serve`, with the same flags."
            )
        _become_root()
        installer.install(LAYOUT, _variables(context), _say, start=not no_start)
    print_lines(
        f"The service {'starts at the next' if no_start else 'is running, and starts at'} boot. "
        f"Its settings are in {LAYOUT.settings}.",
        "Its log:  sudo journalctl -u fivehundred      To look after it:  sudo fivehundred admin",
    )


_own, _serve = (inspect.signature(each).parameters.values() for each in (install, serve))
_parameters = [*list(_own)[:1], *_serve, *list(_own)[1:-1]]
vars(install)["__signature__"] = inspect.Signature(_parameters)
install.__annotations__ = {each.name: each.annotation for each in _parameters}
service.command()(install)


@service.command()
def remove() -> None:
    """Stop the service and remove it. Its data and settings stay."""
    with _explained():
        if not (LAYOUT.unit.exists() or LAYOUT.program.exists()):
            raise Problem("The service is not installed.")
        _become_root()
        data_dir = LAYOUT.data_dir(LAYOUT.read_settings())
        installer.remove(LAYOUT)
    print_lines(
        f"The service is removed. Its data is still in {data_dir}, and its settings in {LAYOUT.settings}. "
        "Installing it again takes them up."
    )


@service.command()
def unit() -> None:
    """Print the systemd unit that `install` writes."""
    print(LAYOUT.unit_text(LAYOUT.default_data_dir), end="")


def _variables(context: Any) -> dict[str, str]:
    """The flags of `serve` that were given, in either way, as its variables."""
    variables = {name: os.environ[name] for name in (installer.AUTHORITIES,) if name in os.environ}
    for option in context.command.params:
        if option.envvar and context.get_parameter_source(option.name).name != "DEFAULT":
            value = context.params[option.name]
            words = value if isinstance(value, list | tuple) else [value]
            variables[option.envvar] = " ".join(map(str, words)).strip()
    if data_dir := variables.get(DATA_DIR):
        variables[DATA_DIR] = str(Path(data_dir).expanduser().resolve())
    return variables


def _become_root() -> None:
    """Run this command again under sudo, which would otherwise drop the variables."""
    if os.geteuid() == 0:
        return
    if not (sudo := shutil.which("sudo")):
        raise Problem("This needs root, and there is no sudo here. Run it as root.")
    print("This needs root, so it goes on under sudo.", file=sys.stderr, flush=True)
    kept = [name for name in os.environ if name.startswith("FIVEHUNDRED_") or name == installer.AUTHORITIES]
    keeping = [f"--preserve-env={','.join(kept)}"] if kept else []
    # With -B, root leaves no files among the user's.
    os.execv(sudo, [sudo, *keeping, sys.executable, "-B", "-P", "-m", "fivehundred_cli", *sys.argv[1:]])


def _say(lines: str) -> None:
    print_lines(*lines.splitlines())


@contextmanager
def _explained() -> Iterator[None]:
    with failing_on(StartupError):
        try:
            yield
        except OSError as error:
            raise Problem(f"{error.filename or 'The service'}: {error.strerror or error}.") from None
