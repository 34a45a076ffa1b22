"""The route at which sockets arrive."""

from aiohttp import web

from .. import limits, metrics
from ..http.addresses import ADDRESS
from ..refusals import BadRequest
from .session import Services, Session
from .transport import SocketServer


def add_sockets(app: web.Application, services: Services) -> None:
    sockets = SocketServer(lambda link: Session(link, link.request[ADDRESS], services))

    async def connect(request: web.Request) -> web.StreamResponse:
        query, address = request.query, request[ADDRESS]
        if query.get("transport") != "websocket" or "sid" in query or "j" in query:
            raise BadRequest(
                'Only the WebSocket transport is served: connect with transports: ["websocket"].'
            )
        if request.transport is None or not web.WebSocketResponse().can_prepare(request):
            raise BadRequest("This is not a WebSocket handshake. A proxy must pass on the Upgrade header.")
        # A little past the limit, a client is still let in far enough to be told why not.
        too_many = "Your address has too many connections to this server."
        services.quotas.at_most(limits.CONNECTIONS_PER_ADDRESS + 50, services.by_address[address], too_many)
        with services.by_address.counting(address), metrics.CONNECTIONS.track_inprogress():
            return await sockets.serve(request, request.transport)

    app.router.add_get("/socket.io/", connect, allow_head=False)
    app.on_shutdown.append(lambda _: sockets.close())
