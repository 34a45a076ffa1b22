"""The routes that describe this server: its version, its rules and its API."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version

from fivehundred import InvalidRules, Rules

from ..accounts.invitations import Invitations
from ..moderation.policy import Moderation
from ..moderation.privacy import what_is_kept
from ..protocol import catalogue, limits
from ..protocol.operating import About
from ..protocol.refusals import BadRequest
from . import openapi, shapes
from .routing import Call, Route, Routes

_VERSION = version("fivehundred")
_RULES = {"rules": "Such as 'australian, slam=no'. The default is the server's."}


@dataclass(frozen=True)
class Api(Routes):
    """The whole API: its own routes and the `others`, since the OpenAPI description covers all."""

    others: Sequence[Route]
    default_rules: Rules
    invite_url: str | None
    invitations: Invitations
    base_path: str
    moderation: Moderation
    nightly_backups: int

    def routes(self) -> list[Route]:
        return [*super().routes(), *self.others]

    @cached_property
    def _description(self) -> shapes.OpenApi:
        return openapi.describe(self.routes(), _VERSION, self.base_path)

    @Route("GET /api/server", "The version, and the address for invitations", token="none", open=True)
    async def _server(self, _: Call) -> shapes.ServerInfo:
        return shapes.ServerInfo(_VERSION, self.invite_url, self.invitations.code is not None)

    @Route(
        "GET /api/about", "The operator's contact and house rules, and what is kept", token="none", open=True
    )
    async def _about(self, _: Call) -> About:
        return About(self.moderation.policy, what_is_kept(self.nightly_backups), limits.REPORT_DAYS)

    @Route(
        "GET /api/rules",
        "The presets, house rules, settings and bots on offer",
        token="none",
        open=True,
        compressed=True,
    )
    async def _rules(self, _: Call) -> catalogue.Catalogue:
        return catalogue.catalogue(self.default_rules)

    @Route(
        "GET /api/rulebook",
        "The rules in words, the bids and the glossary",
        query=_RULES,
        token="none",
        open=True,
    )
    async def _rulebook(self, call: Call) -> catalogue.Rulebook:
        typed = call.request.query.get("rules")
        try:
            return catalogue.rulebook(Rules.parse(typed) if typed else self.default_rules, call.language)
        except InvalidRules as error:
            raise BadRequest(error.message) from None

    @Route("GET /api/openapi.json", "This description", token="none", open=True)
    async def _openapi(self, _: Call) -> shapes.OpenApi:
        return self._description
