"""The server's health at a glance: what each process says of itself, and the sum of that."""

from collections.abc import Awaitable, Callable

from ..protocol.operating import BackupHealth, CertificateHealth

# How a part of the server tells of its health: append one to `Agent.checks`. Every process is asked, so one
# that knows nothing gives None. It must answer at once.
Check = Callable[[], Awaitable[BackupHealth | CertificateHealth | None]]
