"""What every request must pass first: its Host, the site that sent it, and its size."""

import asyncio
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from namignizer.web.replies import refusal

MAX_BODY, MAX_UPLOAD = 2**20, 50 * 2**20  # bytes; a body is held whole in memory
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, host: str, is_exposed: bool) -> None:
        self._app = app
        self._is_exposed = is_exposed
        self._names = {"localhost", "127.0.0.1", "::1", host.lower()}
        if is_exposed:
            self._names.add(socket.gethostname().lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        if refused := self._refusal(scope["path"], headers):
            return await refused(scope, receive, with_headers)
        limit = MAX_UPLOAD if scope["path"] == "/api/uploads" else MAX_BODY
        try:
            body = await _body_within(limit, Request(scope, receive))
        except ClientDisconnect:  # half a file must not be taken for a whole one
            return None
        if body is None:
            refused = refusal(413, f"it is larger than the limit of {limit // 2**20} MB")
            return await refused(scope, receive, with_headers)
        waiting = [{"type": "http.request", "body": body}]

        async def once_more() -> Message:
            return waiting.pop() if waiting else await receive()

        try:
            return await self._app(scope, once_more, with_headers)
        except asyncio.CancelledError:
            return await refusal(503, "Namignizer is stopping")(scope, receive, with_headers)

    def _refusal(self, path: str, headers: Headers) -> Response | None:
        host = headers.get("host", "")
        if not self._is_ours(host):  # another site may have pointed its own name at this machine
            return refusal(403, "this server does not answer to that Host name")
        is_foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
        if path != "/":  # a link from elsewhere may open the page
            is_foreign |= headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        return refusal(403, "requests from other sites are refused") if is_foreign else None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            is_ours = name in self._names or (self._is_exposed and bool(ip_address(name)))
        except ValueError:
            return False
        return is_ours and bool(name) and "@" not in host


async def _body_within(limit: int, request: Request) -> bytes | None:
    declared = request.headers.get("content-length", "0")
    if not declared.isdecimal() or len(declared) > 20 or int(declared) > limit:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)
