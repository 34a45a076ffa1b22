"""The route at which sockets arrive."""

from aiohttp import web

from ..http.addresses import ADDRESS
from ..process import metrics
from ..protocol import limits
from ..protocol.refusals import BadRequest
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
        if query.get("EIO") != "4":
            raise BadRequest("This client is too old: use Socket.IO 3 or later.")
        if request.transport is None or not _is_handshake(request):
            raise BadRequest("This is not a WebSocket handshake. A proxy must pass on the Upgrade header.")
        # A little past the limit, a client is still let in far enough to be told why not.
        too_many = "Your address has too many connections to this server."
        with services.by_address.counting(address), metrics.CONNECTIONS.track_inprogress():
            most = limits.CONNECTIONS_PER_ADDRESS + 50
            services.quotas.at_most(most, services.by_address[address], too_many)
            return await sockets.serve(request, request.transport)

    app.router.add_get("/socket.io/", connect, allow_head=False)
    app.on_shutdown.append(lambda _: sockets.close())


def _is_handshake(request: web.Request) -> bool:
    wishes = request.headers.get("Connection", "").lower().replace(",", " ").split()
    try:
        return "upgrade" in wishes and web.WebSocketResponse().can_prepare(request).ok
    except ValueError:  # A header that is not ASCII.
        return False
