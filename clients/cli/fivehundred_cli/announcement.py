"""What a server says once it is listening."""

import sys

import segno

from fivehundred_server.config import Config
from fivehundred_server.http.page import MISSING, is_built
from fivehundred_server.process.public_address import invite_url

from .choices import DEFAULT_SERVER


def announce(url: str, config: Config, *, qr_code: bool) -> None:
    reach = invite_url(config, int(url.rpartition(":")[2]))
    server = "" if url == DEFAULT_SERVER else f" --server {url}"
    print(f"Five Hundred is serving at {url}")
    print("Open that in a browser to play." if is_built(config) else MISSING)
    print(f"In another terminal:  fivehundred{server} --name YOUR-NAME   (in a checkout, scripts/run)")
    if reach:
        print(f"Others can play at {reach}")
    elif config.host in ("0.0.0.0", "::"):
        print("This computer has no address on a network, so invitations work only here.")
    else:
        print("Only this computer can reach it. To let your home network in: fivehundred serve --share")
    if reach and qr_code:
        segno.make(reach, micro=False).terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)
    sys.stdout.flush()
