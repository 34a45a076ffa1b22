"""Check `locales/`, and write the types by which mypy and tsc check each use of a message.

With `--pseudo FOLDER`, copy the catalogue there with `en-XA` added: English, accented and longer.
"""

import json
import keyword
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fivehundred_words import ENGLISH
from fivehundred_words.languages import FOLDER, LANGUAGES, area

ROOT = Path(__file__).resolve().parent.parent
_HEADING = "Written by scripts/catalogue.py from locales/en. Do not edit it."
_OPENING = re.compile(r"\{(([a-z]+(?:_[a-z]+)*)(?:__(\w+))?)(?:, (\w+)(?:, (\w+)(?=\}))?)?[,}]")
_BRANCH = re.compile(r"\s*(?:(=?\w+) \{|\})")
_TEXT = re.compile("[^{}]*")
_BRANCHING = ("select", "plural", "selectordinal")
_SIMPLE = ((None, None), ("number", None), ("date", "medium"), ("date", "long"), ("time", "short"))
_FORM_PARTS = {"value", "rank", "suit", "size", "sign"}
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķļṁñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ",
)
# Python's and TypeScript's, for each kind of argument. Where one is used in several ways, the first decides.
_TYPES = {
    "moment": ("Date", "number"),
    "number": ("float", "number"),
    "flag": ("bool", "boolean"),
    "numbers": ("float | Sequence[float]", "number | number[]"),
    "key": ("str", "string"),
    "keys": ("str | Sequence[str]", "string | string[]"),
    "text": ("Words", "T | T[]"),
    "any": ("object", "unknown"),
}


class Use(NamedTuple):
    """One place in a pattern where an argument stands."""

    name: str
    form: str
    style: str
    branches: set[str]


class Pattern:
    """Reads the part of ICU MessageFormat that ICU and FormatJS treat alike, and refuses the rest."""

    def __init__(self, source: str) -> None:
        self._source, self._at = source, 0
        self.uses: list[Use] = []
        self.texts: list[tuple[int, int]] = []
        if "'" in source.replace("''", ""):
            raise ValueError("write ’, since ' quotes what follows it")
        self._read(in_plural=False, under_plural=False)
        if self._at < len(source):
            raise ValueError("a } has no {")

    def _take(self, token: re.Pattern[str]) -> re.Match[str]:
        if not (found := token.match(self._source, self._at)):
            raise ValueError(f"cannot read {self._source[self._at :][:30]!r}")
        self._at = found.end()
        return found

    def _read(self, *, in_plural: bool, under_plural: bool) -> None:
        while True:
            self.texts.append((text := self._take(_TEXT)).span())
            if "#" in text[0] and under_plural and not in_plural:
                raise ValueError("# in a select prints itself: write {name, number}")
            if not self._source.startswith("{", self._at):
                return
            _, name, form, style, detail = (opening := self._take(_OPENING)).groups()
            self.uses.append(use := Use(name, form or "", style or "", set()))
            if style in _BRANCHING:
                while key := self._take(_BRANCH)[1]:
                    use.branches.add(key)
                    self._read(in_plural=style != "select", under_plural=under_plural or style != "select")
                    self._take(re.compile(r"\}"))
                if "other" not in use.branches:
                    raise ValueError(f"{name} has no branch for other")
            elif (style, detail) not in _SIMPLE or opening[0].endswith(","):
                raise ValueError(f"{opening[0]} is a style that the page lacks")


def patterns(language: str) -> dict[str, str]:
    names = sorted(path.stem for path in (FOLDER / language).glob("*.json"))
    return {f"{file}.{name}": source for file in names for name, source in area(language, file).items()}


def faults(language: str) -> Iterator[str]:
    english, own = patterns(ENGLISH), patterns(language)
    for id, source in own.items():
        try:
            check(id, source, english, own)
        except ValueError as error:
            yield f"{language}: {id}: {error}"


def check(id: str, source: str, english: dict[str, str], own: dict[str, str]) -> None:
    is_form = id.startswith("form.")
    if not all(part.isidentifier() and not keyword.iskeyword(part) for part in id.split(".")):
        raise ValueError("its area and its name must be fit for Python")
    if id not in english and not is_form:
        raise ValueError("English has no such message")
    given = dict.fromkeys(_FORM_PARTS, "") if is_form else arguments(english[id])
    for use in Pattern(source).uses:
        kind = given.get(use.name)
        if kind is None or keyword.iskeyword(use.name):
            raise ValueError(f"it is given no {use.name}")
        if use.form not in ("", "given") and f"form.{use.form.lower()}" not in own | english:
            raise ValueError(f"there is no form {use.form}")
        if kind.rstrip("?") == "number" and not (use.form or use.style):
            raise ValueError(f"write {{{use.name}, number}}")


def arguments(source: str) -> dict[str, str]:
    """The kind of each, with `?` if it may be left out."""
    uses, kinds = Pattern(source).uses, {}
    for name in sorted({use.name for use in uses}):
        own = [use for use in uses if use.name == name]
        kinds[name] = min(map(_kind, own), key=list(_TYPES).index) + "?" * any(u.form == "given" for u in own)
    return kinds


def _kind(use: Use) -> str:
    if use.form == "given":
        return "any"
    if use.form.lower() not in ("", "text"):
        return "numbers" if _is_for_numbers(area(ENGLISH, "form").get(use.form.lower(), "")) else "keys"
    if use.style == "select":
        return "flag" if use.branches <= {"yes", "no", "other"} else "key"
    if use.style in ("date", "time"):
        return "moment"
    return "number" if use.style else "text"


def _is_for_numbers(form: str) -> bool:
    return any(use.name in ("size", "sign") or _kind(use) == "number" for use in Pattern(form).uses)


def _signatures() -> Iterator[tuple[str, dict[str, str]]]:
    for id, source in patterns(ENGLISH).items():
        if id.startswith("form."):
            yield id, {"value": "number" if _is_for_numbers(source) else "text"}
        else:
            yield id, arguments(source)


def python_source() -> str:
    areas: dict[str, list[str]] = {}
    for id, kinds in _signatures():
        file, name = id.split(".")
        given = [
            f"{each}: {_TYPES[k.rstrip('?')][0]}{' | None = ...' * k.endswith('?')}"
            for each, k in kinds.items()
        ]
        areas.setdefault(file, []).append(
            f"    def {name}({', '.join(['self', *'*' * bool(given), *given])}) -> T: ..."
        )
    lines = [
        f"# {_HEADING}",
        "from collections.abc import Callable, Sequence",
        "from datetime import date as Date",
        "from typing import Generic, TypeVar",
        "",
        "from .message import Message",
        "",
        'T = TypeVar("T")',
        "Words = str | Message | Sequence[str | Message]",
    ]
    for file, methods in areas.items():
        lines += ["", f"class _{file}(Generic[T]):", *methods]
    lines += [
        "",
        "class Catalogue(Generic[T]):",
        "    def __init__(self, make: Callable[..., T]) -> None: ...",
    ]
    return "\n".join([*lines, *(f"    {file}: _{file}[T]" for file in areas), ""])


def typescript_source() -> str:
    lines = [f"// {_HEADING}", "export type Arguments<T> = {"]
    for id, kinds in _signatures():
        given = "; ".join(
            f"{each}{'?' * k.endswith('?')}: {_TYPES[k.rstrip('?')][1]}{' | null' * k.endswith('?')}"
            for each, k in kinds.items()
        )
        lines.append(f'  "{id}": {f"{{ {given} }}" if given else "undefined"};')
    return "\n".join([*lines, "};", ""])


TARGETS = {
    "words/fivehundred_words/ids.pyi": python_source,
    "clients/web/src/words/ids.ts": typescript_source,
}


def write_pseudo(folder: Path) -> None:
    shutil.copytree(FOLDER, folder)
    (folder / "en-XA").mkdir()
    for path in (FOLDER / ENGLISH).glob("*.json"):
        messages = {name: _pseudo(source) for name, source in area(ENGLISH, path.stem).items()}
        # Greek counts as English does, and its dates have no Latin letters.
        messages |= {"locale": "el"} if path.stem == "language" else {}
        (folder / "en-XA" / path.name).write_text(json.dumps(messages), encoding="utf-8")


def _pseudo(source: str) -> str:
    """Each word grows by about a third, as French ones do."""
    for start, end in reversed(Pattern(source).texts):
        longer = re.sub(
            "[A-Za-z]{3,}", lambda word: word[0] + word[0][-1] * (len(word[0]) // 3), source[start:end]
        )
        source = source[:start] + longer.translate(_ACCENTED) + source[end:]
    return source


if __name__ == "__main__":
    if found := [fault for language in LANGUAGES for fault in faults(language)]:
        sys.exit("\n".join(found))
    if sys.argv[1:2] == ["--pseudo"]:
        write_pseudo(Path(sys.argv[2]))
    else:
        for target, write in TARGETS.items():
            (ROOT / target).write_text(write(), encoding="utf-8")
