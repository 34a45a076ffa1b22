"""Holding a real answer to the server's own OpenAPI description."""

import re

from jsonschema import Draft202012Validator

from tests.server.guests import http

_described = {}


async def check_against_description(url, method, path, status, answer):
    if not _described:
        _described.update(_closed((await http("GET", f"{url}/api/openapi.json"))[1]))
    paths, path = _described["paths"], path.partition("?")[0]
    # As in OpenAPI, a path that is spelt out comes before a template.
    (operations,) = (
        [paths[path]]
        if path in paths
        else (paths[each] for each in paths if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path))
    )
    response = operations[method.lower()]["responses"][str(status) if status < 400 else "default"]
    (schema,) = (each["schema"] for each in response["content"].values())
    Draft202012Validator(schema | {"components": _described["components"]}).validate(answer)


def _closed(description):
    """Clients must allow for new fields, but here a field that is not described is a fault."""
    for schema in description["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return description
