import pytest

from fivehundred_cli.errors import Problem
from fivehundred_cli.session.addresses import (
    find_puzzle,
    find_table,
    follow_link,
    same_server_key,
    server_url,
)
from fivehundred_cli.session.choices import Choices
from fivehundred_cli.words.language import t


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("cards.example:9000", "http://cards.example:9000"),
        (" Cards.Example ", "http://cards.example:8500"),
        ("HTTPS://cards.example:443/", "https://cards.example"),
        ("[::1]:8500", "http://[::1]:8500"),
        ("https://cards.example/leaders", "https://cards.example"),
        ("https://club.example/Games/500/?code=x", "https://club.example/Games/500"),
        ("https://club.example/daily-cards/u/Ada", "https://club.example/daily-cards"),
    ],
)
def test_a_server_has_one_spelling(typed, url):
    assert server_url(typed) == url


@pytest.mark.parametrize("typed", ["", "ftp://cards.example", "host:port", "host:99999", "http://[", "a b"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Problem) as problem:
        server_url(typed)
    assert str(problem.value) == t.connection.bad_address(typed=typed)


def test_tables_by_id_and_by_link():
    assert find_table(" k7m2xq9d ") == (None, "k7m2xq9d")
    assert find_table("<https://cards.example/t/k7m2xq9d/?from=chat>") == (
        "https://cards.example",
        "k7m2xq9d",
    )
    assert find_table("cards.example:8500/t/k7m2xq9d.") == ("http://cards.example:8500", "k7m2xq9d")
    with pytest.raises(Problem, match="invite link"):
        find_table("http://cards.example/")


def test_a_link_keeps_the_path_that_its_server_is_under():
    server = "https://puzzles.example/puzzles-and-cards"
    assert find_table(f"{server}/g/k7m2xq9d/mistakes") == (server, "k7m2xq9d")
    assert find_puzzle(f"{server}/puzzles/daily") == (server, "daily")
    assert same_server_key("http://localhost/a") != same_server_key("http://localhost/b")


def test_this_computer_is_one_server():
    assert same_server_key("http://localhost:8500") == same_server_key("http://127.0.0.1:8500")


@pytest.mark.parametrize("around", ["{}/", "{}.", "{})", "({}).", "{}/)", "<{}>,", "“{}”!", "{}%29", "{}]"])
def test_what_a_sentence_puts_around_a_link_is_not_part_of_it(around):
    assert find_table(around.format("http://cards.example/t/k7m2xq9d")) == (
        "http://cards.example",
        "k7m2xq9d",
    )


def test_a_link_brings_its_server_and_its_code_unless_a_code_was_given():
    link = "(http://cards.example/t/k7m2xq9d?code=open%20up)."
    assert follow_link(Choices(), link) == (Choices("http://cards.example", code="open up"), "k7m2xq9d")
    assert follow_link(Choices(code="mine"), link)[0].code == "mine"
