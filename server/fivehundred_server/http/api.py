"""The routes that describe this server: its version, its rules and its API."""

from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version

from fivehundred import InvalidRules, Rules

from ..accounts.invitations import Invitations
from ..protocol import catalogue
from ..protocol.refusals import BadRequest
from . import openapi, shapes
from .routing import Call, Route


class Api:
    """The whole API. `routes` has its own and the `others`, since the OpenAPI description covers all."""

    def __init__(
        self,
        others: Sequence[Route],
        default_rules: Rules,
        invite_url: str | None,
        invitations: Invitations,
        base_path: str,
    ) -> None:
        self._default_rules, self._version = default_rules, version("fivehundred")
        self._invite_url, self._invitations, self._base_path = invite_url, invitations, base_path
        self.routes = [
            Route(
                "GET /api/server",
                "The version, and the address for invitations",
                self._server,
                shapes.ServerInfo,
                token="none",
                open=True,
            ),
            Route(
                "GET /api/rules",
                "The presets, house rules, settings and bots on offer",
                self._rules,
                catalogue.Catalogue,
                token="none",
                open=True,
            ),
            Route(
                "GET /api/rulebook",
                "The rules in words, the bids and the glossary",
                self._rulebook,
                catalogue.Rulebook,
                query={"rules": "Such as 'australian, slam=no'. The default is the server's."},
                token="none",
                open=True,
            ),
            *others,
            Route(
                "GET /api/openapi.json",
                "This description",
                self._openapi,
                shapes.OpenApi,
                token="none",
                open=True,
            ),
        ]

    @cached_property
    def _description(self) -> object:
        return openapi.describe(self.routes, self._version, self._base_path)

    async def _server(self, _: Call) -> object:
        return shapes.ServerInfo(self._version, self._invite_url, self._invitations.code is not None)

    async def _rules(self, _: Call) -> object:
        return catalogue.catalogue(self._default_rules)

    async def _rulebook(self, call: Call) -> object:
        typed = call.request.query.get("rules")
        try:
            return catalogue.rulebook(Rules.parse(typed) if typed else self._default_rules)
        except InvalidRules as error:
            raise BadRequest(str(error)) from None

    async def _openapi(self, _: Call) -> object:
        return self._description
