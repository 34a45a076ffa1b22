"""What containers and their platforms do to a server."""

import asyncio
import os
import ssl
from pathlib import Path

import pytest

from fivehundred_cli.environment import drop_service_variables
from fivehundred_cli.health_check import is_healthy
from fivehundred_client.web import tls_for
from fivehundred_server.process.mounts import is_on_a_volume
from fivehundred_server.store.redis.primary import Primary


def test_a_services_variables_are_not_taken_for_flags(monkeypatch):
    theirs = {"FIVEHUNDRED_PORT": "tcp://10.0.0.1:80", "FIVEHUNDRED_HTTP_PORT": "udp://[fd00::1]:80"}
    ours = {"FIVEHUNDRED_REDIS_URL": "tcp://mistaken", "FIVEHUNDRED_NAME": "Ada"}
    monkeypatch.setattr(os, "environ", theirs | ours)
    drop_service_variables()
    assert os.environ == ours


async def test_the_images_health_check_finds_the_port_as_the_server_does(server, monkeypatch):
    monkeypatch.setenv("FIVEHUNDRED_PORT", "tcp://127.0.0.1:1")
    monkeypatch.setenv("PORT", server.url.rpartition(":")[2])
    assert await asyncio.to_thread(is_healthy)


@pytest.mark.parametrize(
    ("mount", "lasts"),
    [
        ("/dev/sda1 /my\\040data ext4 rw 0 0", True),
        ("/dev/sda1 /my ext4 rw 0 0", False),
        ("tmpfs /my\\040data tmpfs rw 0 0", False),
    ],
)
def test_only_a_volume_outlasts_a_container(tmp_path, mount, lasts):
    (tmp_path / "mounts").write_text(f"overlay / overlay rw 0 0\n{mount}\n")
    assert is_on_a_volume(Path("/my data/club/live.db"), tmp_path / "mounts") == lasts


@pytest.mark.parametrize(
    "url", ["rediss://db", "valkeys://db?family=0", "redis://db?tls=true&ssl_cert_reqs=CERT_REQUIRED"]
)
def test_tls_checks_the_certificate_and_name_but_not_an_authoritys_extensions(url, monkeypatch):
    def as_from_python_3_13(make=ssl.create_default_context):
        context = make()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    for context in (Primary(url)._connection().ssl_context.get(), tls_for("https://cards")):
        assert context.check_hostname and context.verify_mode == ssl.CERT_REQUIRED
        assert not context.verify_flags & ssl.VERIFY_X509_STRICT
