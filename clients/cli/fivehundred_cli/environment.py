"""Variables that have our prefix and are not ours."""

import os
import re

_SERVICE_PORT = re.compile(r"FIVEHUNDRED_(\w+_)?PORT=(tcp|udp|sctp)://")


def drop_service_variables() -> None:
    """Kubernetes and Docker's links name these after a service, such as `fivehundred` or `fivehundred-http`.

    The port in one is the service's, which need not be the container's.
    """
    for name, value in list(os.environ.items()):
        if _SERVICE_PORT.match(f"{name}={value}"):
            del os.environ[name]
            if name == "FIVEHUNDRED_PORT" and os.getenv("FIVEHUNDRED_NAME", "").startswith("/"):
                del os.environ["FIVEHUNDRED_NAME"]  # A link's name, and not a player's.
