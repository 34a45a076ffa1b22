import re
from dataclasses import replace

import ifaddr
import pytest

from fivehundred_server.config import Config, StartupError
from fivehundred_server.process.public_address import invite_url, tidy_public_url
from tests.processes import ServerProcess
from tests.server.guests import http


@pytest.mark.parametrize(
    "typed", ["cards.example.org", " https://Cards.Example.org/ ", "HTTPS://cards.example.org"]
)
def test_a_public_url_is_taken_as_people_type_it(typed):
    assert tidy_public_url(typed) == "https://cards.example.org"


@pytest.mark.parametrize(
    "typed", ["ftp://x", "x:port", "a b", "https://me@x", "x/a/../b", "x//a", 'x/"a', "x/a;b", "x/a?b"]
)
def test_a_public_url_that_could_not_work_is_refused(typed):
    with pytest.raises(StartupError, match="--public-url"):
        tidy_public_url(typed)


@pytest.mark.parametrize(
    ("host", "url"),
    [("127.0.0.1", None), ("localhost", None), ("::1", None), ("10.1.2.3", "http://10.1.2.3:8500")],
)
def test_an_invitation_never_names_this_computer_alone(tmp_path, host, url):
    assert invite_url(Config(data_dir=tmp_path, host=host), 8500) == url


def test_a_public_url_keeps_its_path():
    assert tidy_public_url("Club.example/Games/500/") == "https://club.example/Games/500"


async def test_the_image_never_invites_to_its_own_address(embedded, pytestconfig):
    image = dict(re.findall(r"(FIVEHUNDRED_\w+)=(\S+)", (pytestconfig.rootpath / "Dockerfile").read_text()))
    with ServerProcess([*embedded.flags, "--host", "127.0.0.1"], env=image) as server:
        await http("GET", f"{server.url}/api/server")
        assert "In a container, invitations carry" in server.log
    inside = Config(data_dir=embedded.config().data_dir, host="172.18.0.4", in_container=True)
    assert invite_url(inside, 8500) is None
    assert invite_url(replace(inside, public_url="https://x"), 8500) == "https://x"


def test_sharing_prefers_the_home_network_to_a_vpn_or_a_container(tmp_path, monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert invite_url(Config(data_dir=tmp_path, host="0.0.0.0"), 8500) == "http://192.168.1.20:8500"
    adapters.pop()
    assert invite_url(Config(data_dir=tmp_path, host="0.0.0.0"), 8500) is None


async def test_share_prints_the_address_with_a_qr_code(embedded):
    flags = [*embedded.flags, "--share", "--host", "127.0.0.1", "--public-url", "cards.example.org"]
    with ServerProcess([*flags, "--invitation-code", "Friday & co"]) as server:
        assert (await http("GET", f"{server.url}/api/server"))[1]["invite_url"] == "https://cards.example.org"
        assert "Others can play at https://cards.example.org/?code=Friday%20%26%20co" in server.log
        assert "█▀" in server.log
