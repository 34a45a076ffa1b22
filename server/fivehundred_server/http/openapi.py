"""The API's OpenAPI description, made from its routes and their types."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.json import schema_components

from .routing import Route
from .shapes import Failure

Json = dict[str, Any]

_BEARER: Json = {"token": []}
# The only type that a body has and msgspec does not know.
_CHOSEN_RULES = {
    "type": ["object", "string"],
    "description": "A preset and options, or as they are typed",
}
_SECURITY = {
    "none": [],
    "welcome": [{}, _BEARER],
    "optional": [{}, _BEARER],
    "required": [_BEARER],
    "operator": [_BEARER],
}


def describe(routes: Sequence[Route], version: str, base_path: str) -> Json:
    types = list(dict.fromkeys([Failure, *(t for route in routes for t in (route.answer, route.body) if t)]))
    schemas, components = schema_components(
        types, ref_template="#/components/schemas/{name}", schema_hook=lambda _: _CHOSEN_RULES
    )
    content = {
        each: {"application/json": {"schema": schema}} for each, schema in zip(types, schemas, strict=True)
    }
    paths: Json = {}
    for route in routes:
        operation = {
            "summary": route.summary,
            "security": _SECURITY[route.token],
            "parameters": _parameters(route),
            "responses": {
                str(route.status): {
                    "description": "Done",
                    "content": {route.media: content[route.answer]["application/json"]},
                },
                "default": {"description": "Refused", "content": content[Failure]},
            },
        }
        if route.body:
            operation["requestBody"] = {"required": True, "content": content[route.body]}
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Five Hundred", "version": version},
        "servers": [{"url": base_path or "/"}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(route: Route) -> list[Json]:
    text = {"schema": {"type": "string"}}
    in_path = [{"name": name, "in": "path", "required": True} for name in re.findall(r"{(\w+)}", route.path)]
    in_query = [{"name": name, "in": "query", "description": about} for name, about in route.query.items()]
    return [parameter | text for parameter in (*in_path, *in_query)]
