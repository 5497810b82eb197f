"""Replies as JSON. An error is a sentence, and the option that caused it."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from namignizer.errors import NamignizerError, Question, keyword, phrase, pieces_of, quote
from namignizer.serialising import to_json
from namignizer.streams import say


class NotFoundError(NamignizerError):
    """There is nothing with that id."""


class ConflictError(NamignizerError):
    """It would overwrite something, or has to wait for something else."""


def reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(value), status, headers, "application/json")


def in_pieces(message: str) -> list[dict[str, Any]]:
    """Split a message for the page, which has words of its own for the options."""
    return [piece._asdict() for piece in pieces_of(message)]


def described(error: NamignizerError) -> dict[str, Any]:
    found = {"error": error.message, "option": error.option, "pieces": in_pieces(error.message)}
    if isinstance(error, Question):
        return found | {"problem": error.problem, "choices": error.choices}
    return found


def refusal(status: int, message: str) -> Response:
    return reply(described(NamignizerError(message)), status)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(NamignizerError)
    def refused(_: Request, error: NamignizerError) -> Response:
        status = {NotFoundError: 404, ConflictError: 409}.get(type(error), 400)
        return reply(described(error), status)

    @app.exception_handler(RequestValidationError)
    def invalid_body(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        option = next((part for part in first["loc"][1:] if isinstance(part, str)), None)
        if option is None:
            return refusal(422, "the body must be a JSON object, sent as application/json")
        if first["type"] == "extra_forbidden":
            return refusal(422, f"there is no option {quote(option)}")
        problem = first["msg"].removeprefix("Input ")
        return refusal(422, phrase("{} {}{}", keyword(option), problem[:1].lower(), problem[1:]))

    @app.exception_handler(HTTPException)
    def unknown_route(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail)

    @app.exception_handler(OSError)
    def disk_error(_: Request, error: OSError) -> Response:
        return refusal(500, f"a file could not be read or written: {error.strerror}")

    @app.exception_handler(Exception)
    def unexpected(_: Request, error: Exception) -> Response:
        message = f"Namignizer failed, by a fault of its own: {error!r:.200}"
        say(message)
        return refusal(500, message)
