"""The flags and arguments that several commands share, and how a command runs and fails."""

import inspect
import sys
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, Any

import typer

from .console.help_pages import h
from .errors import Problem
from .session.choices import DEFAULT_SERVER
from .words.language import language_choices
from .words.text import harmless

Server = Annotated[
    str | None, typer.Option("--server", metavar="URL", help=h.command.server(url=DEFAULT_SERVER))
]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help=h.command.name())]
Plain = Annotated[bool, typer.Option("--plain", help=h.command.plain())]
Rules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help=h.command.rules())]
Code = Annotated[str | None, typer.Option("--code", metavar="CODE", help=h.command.code())]
# It is declared only for `--help`: `main` takes it out of the arguments first.
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="LANGUAGE", help=h.command.language(languages=language_choices())),
]
Players = Annotated[
    int | None, typer.Option("--players", metavar="N", min=2, max=6, help=h.command.players())
]
Table = Annotated[str, typer.Argument(metavar="TABLE", help=h.command.table())]
Place = Annotated[str, typer.Argument(metavar="LINK", help=h.command.place())]
FinishedGame = Annotated[str, typer.Argument(metavar="GAME", help=h.command.game())]
HandNumber = Annotated[int | None, typer.Option("--hand", metavar="N", min=1, help=h.command.hand())]


class Pace(StrEnum):
    NORMAL = "normal"
    RELAXED = "relaxed"
    INSTANT = "instant"


TablePace = Annotated[Pace, typer.Option(case_sensitive=False, help=h.command.pace())]

_CHOICES = {
    "server": Server,
    "name": Name,
    "plain": Plain,
    "rules": Rules,
    "code": Code,
    "language": Language,
}
Work = Callable[..., Coroutine[Any, Any, None]]


def command(*shared: str, **reworded: object) -> Callable[[Work], Callable[..., None]]:
    """Make `async def work(choices, …)` a command, which also has these options of `Choices`.

    `reworded` are such options with help of their own.
    """
    options = {name: _CHOICES[name] for name in shared} | reworded

    def decorate(work: Work) -> Callable[..., None]:
        def invoke(context: typer.Context, language: None, **given: Any) -> None:
            run(work(context.obj.updated(**{name: given.pop(name) for name in options}), **given))

        return standing_for(work, invoke, options | {"language": Language})

    return decorate


def standing_for(
    work: Work, invoke: Callable[..., None], options: Mapping[str, object]
) -> Callable[..., None]:
    """Have Typer give `invoke` its context, the parameters of `work` after the first, and these options."""
    first, *own = inspect.signature(work).parameters.values()
    parameters = [first.replace(name="context", annotation=typer.Context), *own]
    for name, option in options.items():
        default = False if option is Plain else None
        parameters.append(inspect.Parameter(name, first.KEYWORD_ONLY, default=default, annotation=option))
    vars(invoke)["__signature__"] = inspect.Signature(parameters)
    invoke.__annotations__ = {each.name: each.annotation for each in parameters}
    invoke.__name__, invoke.__doc__ = work.__name__, work.__doc__
    return invoke


@contextmanager
def failing_on(*errors: type[Exception]) -> Iterator[None]:
    """A `Problem`, or one of these, is one line on standard error, and exit status 1."""
    expected: tuple[type[Exception], ...] = (Problem, *errors)
    try:
        yield
    except expected as error:
        print(harmless(str(error)), file=sys.stderr)
        raise typer.Exit(1) from None


def run(work: Coroutine[Any, Any, None]) -> None:
    import asyncio

    from fivehundred_client import Refused, Unreachable

    from .words.about import describe_failure

    with failing_on(Unreachable):
        try:
            asyncio.run(work)
        except Refused as refusal:
            raise Problem(describe_failure(refusal)) from None
