"""Bytes that no real client sends."""

from tests.server.sockets.raw import BINARY, CLOSE, frame, handshake, request

FRAMES = [
    *map(frame, ["", "x", "9", "0", "2", "2probe", "5", "6", "b4AAA", "4", "4x", "47", "4{}", "é"]),
    *map(frame, ["41", "43", "431[]", "44{}", '451-["chat",{"_placeholder":true,"num":0}]', "461-[]"]),
    *map(frame, ["40/admin,{}", "42" + "9" * 5000 + '["lobby.watch"]', '4"\\ud800"']),
    frame(b'42["lobby.watch"]', BINARY),
    frame(b"42\xff\xfe"),
    frame("42[]", 0xC1),  # Compressed, though that was not agreed.
    frame("42[]", 0x83),  # No such opcode.
    frame("42[]", 0x80),  # Continues nothing.
    frame(b"x" * 200, 0x89),  # Too long for a ping.
    frame(b"\x00", CLOSE),
    frame(b"\x03\xe8\xff", CLOSE),
    b"\x81\xff" + b"\x7f" * 12,  # Promises exabytes.
]

HANDSHAKES = [
    handshake(query="EIO=4&transport=pigeon"),
    handshake(query="EIO=4&transport=polling&sid=abc"),
    handshake(query="EIO=4&transport=polling&j=0"),
    handshake(query="EIO=3&transport=websocket"),
    handshake(query="transport=websocket"),
    handshake(query="EIO=4&transport=websocket&sid=abc"),
    handshake(query="EIO=4&transport=websocket&j=0"),
    handshake({"Upgrade": "h2c"}),
    handshake({"Upgrade": "\xff"}),
    handshake({"Connection": "keep-alive"}),
    handshake({"Connection": "no-upgrade"}),
    handshake({"Connection": "\xff"}),
    handshake({"Sec-WebSocket-Key": "short"}),
    handshake({"Sec-WebSocket-Key": "\xff"}),
    handshake({"Sec-WebSocket-Version": "\xff"}),
]


def _post(body, headers=None):
    return request("POST /api/guests", {"Host": "x", "Content-Length": len(body)} | (headers or {}), body)


REQUESTS = [
    b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n",  # TLS at a plain port.
    b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    b"GET / HTTP/9.9\r\n\r\n",
    b"GET / HTTP/1.1\r\nno colon\r\n\r\n",
    *(
        request(line, {"Host": "x"})
        for line in (
            *("GET /t/%ff%00", "GET /t/\xff", "GET /api/games/%ed%a0%80", "GET /" + "a" * 9000),
            *("GET http://[", "GET http://x:port/", "GET http://x:99999/", "GET http://\xff/", "GET //[x"),
            *(
                "GET http://xn--/nothing",
                "OPTIONS *",
                "CONNECT x:y",
                "CONNECT x:1",
                "DELETE /",
                "POST /socket.io/",
            ),
        )
    ),
    request("GET /nothing", {"Host": "x", "Expect": "\xff"}),
    request("GET /nothing", {"Host": "\xff:port", "Cookie": '\xff="', "X-Forwarded-For": "\xff"}),
    request("POST /api/guests", {"Host": "x", "Transfer-Encoding": "chunked"}, b"zz\r\n"),
    request("GET /nothing", {"Host": "x", "Content-Length": 3, "Content-Encoding": "deflate"}, b"bad"),
    _post(b"{}", {"Content-Length": "-1"}),
    _post(b"{}", {"Expect": "\xff"}),
    *(_post(b"not packed", {"Content-Encoding": packing}) for packing in ("gzip", "deflate", "br", "zstd")),
    *map(_post, [b"", b"\xff", b"[" * 5000, b" " * 70_000, b'{"name": "\\ud800"}', b'{"name": NaN}']),
]
