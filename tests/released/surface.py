"""What programs can import and what scripts can type, and whether a later description still allows it all."""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module
from importlib.metadata import entry_points

import typer

MODULES = ("fivehundred", "fivehundred.bots", "fivehundred_client")
_SPECIAL = ("__aenter__", "__aiter__", "__iter__", "__len__", "__getitem__", "__contains__", "__lt__")
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def describe():
    """Maps each public name to a line about it, or to its parameters."""
    (script,) = entry_points(group="console_scripts", name="fivehundred")
    found = dict(_command("fivehundred", typer.main.get_command(import_module(script.module).app)))
    for module in map(import_module, MODULES):
        for name in module.__all__:
            found.update(_export(f"{module.__name__}.{name}", getattr(module, name)))
    return found


def breaks(old, new):
    """Names may be added, and so may choices, and parameters that have defaults."""
    for name, was in old.items():
        flag = name.rpartition(" ")[0]
        if was == "choice" and not any(key.startswith(f"{flag} ") for key in new if new[key] == "choice"):
            continue  # It takes any text now, and its command's tests try the old choices.
        if name not in new:
            yield f"{name} is gone"
        elif not _allows(was, new[name]):
            yield f"{name} was {was}, and is {new[name]}"
    for name in new.keys() - old.keys():
        if new[name] == "required" and name.rpartition(" ")[0] in old:
            yield f"{name} is new, and required"


def _allows(was, now):
    if not (isinstance(was, list) and isinstance(now, list)):
        return was == now
    added = [parameter for parameter in now if parameter not in was]
    kept = all(parameter in now for parameter in was)
    return (
        kept
        and _positional(now)[: len(_positional(was))] == _positional(was)
        and all("=" in parameter or parameter.startswith(_VARIADIC) for parameter in added)
    )


def _positional(parameters):
    return [parameter for parameter in parameters if parameter.startswith("POSITIONAL")]


def _export(name, value):
    if not inspect.isclass(value):
        yield from _function(name, value) if inspect.isfunction(value) else [(name, "value")]
        return
    yield name, "class"
    for base in value.__mro__[1:]:
        if base.__module__ == "builtins" or issubclass(base, Exception):
            yield f"{name} is a {base.__name__}", "base"
    if issubclass(value, Enum):
        yield from ((f"{name}.{member.name}", repr(member.value)) for member in value)
    elif inspect.isfunction(value.__init__) or hasattr(value, "_fields"):
        yield f"{name}()", _parameters(value)
    fields = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    members = {
        each for base in value.__mro__ if base.__module__.startswith("fivehundred") for each in vars(base)
    }
    for member in sorted({*fields, *members} - set(getattr(value, "__members__", ()))):
        if not member.startswith("_") or member in _SPECIAL:
            found = inspect.getattr_static(value, member, None)
            if inspect.isfunction(found) or isinstance(found, classmethod | staticmethod):
                yield from _function(f"{name}.{member}", getattr(value, member))
            else:
                yield f"{name}.{member}", "attribute"


def _function(name, function):
    yield name, "async function" if inspect.iscoroutinefunction(function) else "function"
    yield f"{name}()", _parameters(function)


def _parameters(function):
    def default(value):
        plain = value is None or isinstance(value, int | float | str | Enum)
        return "" if value is inspect.Parameter.empty else f"={value!r}" if plain else "=…"

    parameters = inspect.signature(function).parameters.values()
    return [f"{each.kind.name} {each.name}{default(each.default)}" for each in parameters]


def _command(name, command):
    yield name, "command"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for parameter in command.params:
        is_argument = parameter in arguments
        spellings = [f"#{arguments.index(parameter) + 1}"] if is_argument else parameter.opts
        for spelling in (*spellings, *parameter.secondary_opts):
            yield f"{name} {spelling}", "required" if parameter.required else "optional"
            takes = "nothing" if getattr(parameter, "is_flag", False) else "a value"
            yield f"{name} {spelling} takes", takes
        if isinstance(choices := parameter.type_descriptor.annotation, type(Enum)):
            yield from ((f"{name} {spellings[0]} {choice.value}", "choice") for choice in choices)
        if parameter.envvar:
            yield f"{name} {spellings[0]} ${parameter.envvar}", "variable"
    for word in getattr(command, "commands", ()):
        _, inner, _ = command.resolve_command(typer.Context(command), [word])
        yield from _command(f"{name} {word}", inner)


def describe_routes(openapi):
    """The same kind of map for HTTP: each route, what it takes, and the types in its answer."""

    def shape(place, schema, asked):
        while "$ref" in schema:
            schema = openapi["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        if "type" in schema:
            yield f"{place}:{schema['type']}", "type"
        for option in schema.get("anyOf", ()):
            yield from shape(place, option, asked)
        if isinstance(schema.get("items"), dict):
            yield from shape(f"{place}[]", schema["items"], asked)
        for name, inner in schema.get("properties", {}).items():
            if name in schema.get("required", ()):
                yield f"{place} {name}", "required" if asked else "always"
            yield from shape(f"{place}.{name}", inner, asked)

    found = {}
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            found[route] = found[f"{route} body"] = "route"
            for parameter in operation.get("parameters", ()):
                found[f"{route} {parameter['name']}"] = (
                    "required" if parameter.get("required") else "optional"
                )
            parts = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for part, described in parts.items():
                if content := described.get("content", {}).get("application/json"):
                    found.update(shape(f"{route} {part}", content["schema"], part == "body"))
    return found
