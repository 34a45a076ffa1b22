"""`--domain` as people type it, and the flags around it. No server starts here."""

import errno
import socket

import pytest

from fivehundred_server import app
from fivehundred_server.config import StartupError
from fivehundred_server.process.listening import claim, every_address
from fivehundred_server.process.public_address import invite_url, tidy_domain
from tests.cli.conftest import invoke  # noqa: F401


@pytest.fixture
def serve(invoke, monkeypatch):  # noqa: F811
    """Gives the settings that these flags come to, or the line that refuses them."""

    async def serve(*flags, **environment):
        configs = []
        monkeypatch.setattr(app, "serve", lambda config, _: configs.append(config))
        done = await invoke("serve", *flags, **environment)
        (outcome,) = configs if done.exit_code == 0 else done.output.splitlines()
        return outcome

    return serve


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Cards.Example.ORG. ", "cards.example.org"),
        ("HTTPS://cards.example.org/", "cards.example.org"),
        ("http://cards.example.org", "cards.example.org"),
        ("https://cards.example.org:443", "cards.example.org"),
        ("www.example.org", "www.example.org"),
        ("500.example.org", "500.example.org"),
        ("Cartes.Québec", "cartes.xn--qubec-csa"),
        ("straße.example", "xn--strae-oqa.example"),
        ("xn--strae-oqa.example", "xn--strae-oqa.example"),
        (" ", None),
    ],
)
def test_a_name_as_it_is_typed(typed, meant):
    assert tidy_domain(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("example.org,www.example.org", "one name"),
        ("example.org www.example.org", "one name"),
        ("203.0.113.7", "not an IP address"),
        ("https://[2001:db8::1]/", "not an IP address"),
        ("2001:db8::1", "not an IP address"),
        ("cards.example.org:8443", "--port"),
        ("example.org/cards", "--public-url"),
        *(
            (typed, "such as cards.example.org")
            for typed in ("*.example.org", "a..org", "-a.org", "me@a.org", "a_b.org", "https://", "a" * 64)
        ),
    ],
)
def test_what_is_no_name(typed, cause):
    with pytest.raises(StartupError, match=cause):
        tidy_domain(typed)


async def test_the_defaults_are_those_of_the_web_whatever_a_platform_says(serve):
    config = await serve(FIVEHUNDRED_DOMAIN="Cards.Test", FIVEHUNDRED_IN_CONTAINER="1", PORT="3000")
    assert (config.host, config.port, config.http_port) == (every_address(), 443, 80)
    assert "letsencrypt.org" in config.acme_directory
    assert invite_url(config, 443) == "https://cards.test"
    assert invite_url(config, 8443) == "https://cards.test:8443"


async def test_a_public_url_may_add_a_port_or_a_path(serve):
    config = await serve("--domain", "é.test", "--port", 8443, "--public-url", "é.test/cards/")
    assert invite_url(config, 8443) == "https://é.test/cards"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--domain cards.test --public-url other.test", "Leave out --public-url"),
        ("--domain cards.test --public-url http://cards.test", "Leave out --public-url"),
        ("--domain cards.test --port 80", "Both cannot be 80"),
        ("--domain cards.test --acme-directory http://authority.test/dir", "--acme-directory takes"),
        ("--http-port 8080", "Give --domain too"),
        ("--acme-directory https://127.0.0.1/dir", "Give --domain too"),
    ],
)
async def test_flags_that_contradict_each_other(serve, flags, cause):
    assert cause in await serve(*flags.split())


def test_a_port_that_cannot_be_had_names_its_flag(embedded, monkeypatch):
    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    with socket.create_server(("127.0.0.1", 0)) as taken:
        config = embedded.config(domain="cards.test", http_port=taken.getsockname()[1])
        with pytest.raises(StartupError, match=r"in use.*--http-port"), claim(config):
            pass
    monkeypatch.setattr(socket, "create_server", deny)
    with (
        pytest.raises(StartupError, match=r"no right.*443.*service install"),
        claim(embedded.config(port=443)),
    ):
        pass
