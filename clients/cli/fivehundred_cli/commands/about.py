"""`fivehundred about`: who runs a server and what it keeps. It makes no guest there."""

from typing import cast

from fivehundred_client.protocol import About
from fivehundred_client.web import request

from ..console.output import print_lines
from ..options import command
from ..session.addresses import server_url
from ..session.choices import Choices
from ..words.about import describe_server
from ..words.language import language
from ..words.text import as_lines


@command("server")
async def about(choices: Choices) -> None:
    answer = await request(server_url(choices.server), "/api/about", language=language())
    print_lines(*as_lines(describe_server(cast(About, answer))))
