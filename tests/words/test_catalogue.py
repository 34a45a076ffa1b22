"""The catalogue is well formed, whole in French, all used, and says each thing once."""

import json
import re
import subprocess
from collections import defaultdict
from random import Random

import pytest

from fivehundred_words import Message
from fivehundred_words.languages import LANGUAGES
from scripts import catalogue
from scripts.catalogue import ROOT, Pattern, patterns
from tests.installed import installed

ENGLISH = patterns("en")
SOURCES = ("engine", "server", "words", "training", "clients/cli", "clients/python", "clients/web/src")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_pattern_is_right_and_none_is_missing(language):
    assert list(catalogue.faults(language)) == []
    assert ENGLISH.keys() - patterns(language).keys() == set()


def test_the_types_are_those_of_the_catalogue():
    for path, source in catalogue.TARGETS.items():
        assert (ROOT / path).read_text(encoding="utf-8") == source(), "Run scripts/catalogue.py"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("d'{who}", "write ’"),
        ("{n, plural, other {{x, select, other {#}}}}", "prints itself"),
        ("{n, number, ::percent}", "style"),
        ("{x, select, yes {a}}", "other"),
        ("{n, plural, other {#}} of {n}", "{n, number}"),
        ("{card__upside_down}", "no form"),
        ("{who", "cannot read"),
        ("who}", "no {"),
    ],
)
def test_what_the_two_renderers_would_treat_differently_is_refused(source, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        catalogue.check("a.b", source, {"a.b": source}, {})


def test_a_translation_cannot_use_what_it_is_not_given():
    with pytest.raises(ValueError, match="given no nom"):
        catalogue.check("a.b", "{nom}", {"a.b": "{name}"}, {})


def test_every_message_is_used():
    files = (path for folder in SOURCES for path in (ROOT / folder).rglob("*") if "page" not in path.parts)
    wanted = (".py", ".ts", ".tsx", ".toml", ".jsonl")
    texts = [p.read_text(encoding="utf-8") for p in files if p.suffix in wanted and p.stem != "ids"]
    source = "".join(texts) + (ROOT / "clients/web/index.html").read_text(encoding="utf-8")
    named = set(re.findall(r"(?=\b(\w+\.\w+))", source))
    named.add("language.name")  # It is read from each language's own file.
    for text in texts:
        # A file may give an area a short name, as in `say = m.director`.
        for area in re.findall(r"\bm\.(\w+)(?=[,\n])", text):
            named |= {f"{area}.{name}" for name in re.findall(r"\b(?:say|_typed)\.(\w+)", text)}
    forms = {
        f"form.{form.lower()}" for each in LANGUAGES for form in re.findall(r"__(\w+)", str(patterns(each)))
    }
    built = tuple(re.findall(r"""(?:f["']|`)(\w+\.\w*)\$?\{""", source))
    assert [id for id in ENGLISH if id not in named | forms and not id.startswith(built)] == []


def test_no_sentence_is_written_twice():
    ids = defaultdict(list)
    for id, source in ENGLISH.items():
        if len(re.sub(r"\{[^{}]*\}", "", source).split()) >= 3:
            ids[source].append(id)
    assert [same for same in ids.values() if len(same) > 1] == []


def sample(random, source, name, kind):
    uses = [use for use in Pattern(source).uses if use.name == name]
    if kind.endswith("?") and random.random() < 0.4:
        return None
    if kind.startswith("number"):
        is_seat = any(use.form.lower() == "player" for use in uses)
        return random.choice([0, 1, 3] if is_seat else [0, 1, 2, 11, 1040])
    if kind.startswith("flag"):
        return random.random() < 0.5
    if keys := sorted({key for use in uses if use.form != "given" for key in use.branches}):
        return random.choice(keys)
    forms = {use.form.lower() for use in uses}
    if forms & {"the", "bare", "index", "short", "spoken"}:
        return random.choice(["AS", "QH", "TD", "JK"] if forms & {"the", "bare", "index"} else ["7NT", "MIS"])
    return random.choice(["H", "<b>{o'x}#</b>", ["S", "C", "D"]])


def test_the_page_and_python_render_every_message_alike(tmp_path):
    random, cases = Random(0), []
    for id, source in ENGLISH.items():
        kinds = catalogue.arguments(source)
        if kinds and not id.startswith("form.") and not any(k.startswith("moment") for k in kinds.values()):
            cases += [(id, {n: sample(random, source, n, k) for n, k in kinds.items()}) for _ in range(3)]
    (given := tmp_path / "cases.json").write_text(json.dumps(dict.fromkeys(LANGUAGES, cases)))
    web = ROOT / "clients" / "web"
    command = [installed("node"), "node_modules/vite-node/vite-node.mjs", "tests/renderCases.js", given]
    theirs = json.loads(subprocess.check_output(command, cwd=web, encoding="utf-8"))
    ours = [
        Message(id, **values).naming(["Ada", "Ben"]).text(each) for each in LANGUAGES for id, values in cases
    ]
    assert [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]] == []
