"""The image's health check, since it has no curl. Unlike urllib, http.client ignores proxy settings."""

import os
import ssl
import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from .environment import drop_service_variables


def is_healthy() -> bool:
    drop_service_variables()
    host, port = os.getenv("FIVEHUNDRED_HOST", "").strip().strip("[]"), os.getenv("FIVEHUNDRED_PORT")
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "127.0.0.1"}.get(host, host)
    if os.getenv("FIVEHUNDRED_DOMAIN", "").strip():
        # The certificate is for the public name, and whether it is good is not asked here.
        unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
        connection: HTTPConnection = HTTPSConnection(host, int(port or 443), context=unverified)
    else:
        connection = HTTPConnection(host, int(port or os.getenv("PORT", "").strip() or 8500))
    with closing(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().status == HTTPStatus.OK


if __name__ == "__main__":
    try:
        sys.exit(not is_healthy())
    except (OSError, HTTPException) as error:
        sys.exit(str(error))
