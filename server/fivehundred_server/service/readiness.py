"""Telling systemd that the server is ready, so that `systemctl start` waits for it, or fails with it."""

import os
import socket
from contextlib import suppress


def notify_ready() -> None:
    if address := os.getenv("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", "\0" + address[1:] if address.startswith("@") else address)
