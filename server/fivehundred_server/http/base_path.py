"""Serving under a path, such as `/cards`. A proxy may strip it or not, so each route answers both ways."""

from aiohttp import web

from ..config import StartupError


def mount(app: web.Application, base_path: str) -> None:
    """Give every route that `app` has a second address, under `base_path`."""
    if not base_path:
        return
    routes = [(route, route.resource.canonical) for route in app.router.routes() if route.resource]
    # Otherwise neither the server nor a client with a link could tell where the base path ends.
    if taken := {path.split("/")[1] for _, path in routes} & set(base_path.lower().split("/")[1:]):
        raise StartupError(f"--public-url cannot have /{min(taken)} in its path: the server uses that name.")
    for route, path in routes:
        app.router.add_route(route.method, base_path + path, route.handler)


def within(base_path: str, path: str) -> str:
    """A request's path as it would be with no base path."""
    return path[len(base_path) :] if f"{path}/".startswith(f"{base_path}/") else path
