"""What the guard hands on to the routes."""

import asyncio

import pytest

from namignizer.web.guard import Guard

FIRST_HALF = {"type": "http.request", "body": b"Al\nB", "more_body": True}


@pytest.mark.parametrize(
    ("ending", "handed_on"),
    [({"type": "http.request", "body": b"o"}, [b"Al\nBo"]), ({"type": "http.disconnect"}, [])],
)
def test_only_a_whole_upload_reaches_the_routes(ending, handed_on):
    messages, bodies = [FIRST_HALF, ending], []

    async def routes(scope, receive, send):
        bodies.append((await receive())["body"])

    async def receive():
        return messages.pop(0)

    scope = {"type": "http", "path": "/api/uploads", "headers": [(b"host", b"localhost")]}
    asyncio.run(Guard(routes, "127.0.0.1", is_exposed=False)(scope, receive, None))
    assert bodies == handed_on
