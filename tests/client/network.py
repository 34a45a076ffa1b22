"""A pretend network on which every address leads to this computer, so that nothing leaves it."""

import socket

import pytest

PUBLIC, PUBLIC_V6 = "203.0.113.7", "2001:db8::7"
NAMES = {
    "cards.example": [PUBLIC],
    "nas.local": [PUBLIC_V6, "192.168.1.9"],
    "wide.local": [PUBLIC_V6, PUBLIC],
}


@pytest.fixture
def dialled(monkeypatch):
    """The hosts that have been connected to."""
    hosts, connect = [], socket.socket.connect

    def resolve(host, port, *_, **__):
        return [
            (socket.AF_INET6, socket.SOCK_STREAM, 6, "", (each, port, 0, 0))
            if ":" in each
            else (socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port))
            for each in NAMES.get(host, [host])
        ]

    def connect_here(self, address):
        hosts.append(address[0])
        if self.family == socket.AF_INET6:
            raise ConnectionRefusedError
        return connect(self, ("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect_here)
    return hosts
