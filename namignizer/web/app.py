"""The routes. Each hands its body to the library, and replies with what comes back."""

import secrets
import tempfile
import threading
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from mimetypes import add_type
from pathlib import Path
from typing import cast
from urllib.parse import quote

from anyio import sleep, to_thread
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from namignizer import __version__
from namignizer.checks import check_number
from namignizer.data_utils import read_names
from namignizer.errors import OptionError, TooFewNamesError, joined
from namignizer.generating.results import Names
from namignizer.options import FileOptions, GenerateOptions, ReadOptions, ScoreOptions
from namignizer.scoring.file_scores import FileScores, ScoredRow
from namignizer.serialising import as_record, csv_lines, name_fields, score_fields, to_json
from namignizer.streams import EXCEL_ENCODING, printable
from namignizer.web import bodies
from namignizer.web.files import Files
from namignizer.web.guard import Guard
from namignizer.web.lists import list_of
from namignizer.web.models import Models
from namignizer.web.preview import grid_of, summary_of
from namignizer.web.replies import handle_errors, in_pieces, reply
from namignizer.web.screening import screen
from namignizer.web.stars import Star, Stars
from namignizer.web.training import Training
from namignizer.web.turns import Turns

_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_THREADS = 1_000  # a request that waits for its turn holds one, and the page's files need some


def create_app(folder: Path, host: str = "127.0.0.1", is_exposed: bool = False) -> FastAPI:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OptionError.of(
            "`models` {} cannot be a folder: {}", folder, error.strerror
        ) from error
    temporary = tempfile.TemporaryDirectory(prefix="namignizer-", ignore_cleanup_errors=True)
    scratch = Path(temporary.name)
    models, files = Models(folder), Files(scratch)
    training, stopping = Training(models, scratch), threading.Event()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = _MOST_THREADS
        try:
            yield
        finally:
            stopping.set()  # The process cannot end while a search still runs in a thread.
            training.cancel()
            temporary.cleanup()

    # FastAPI's own pages of docs would load scripts from elsewhere.
    app = FastAPI(
        title="Namignizer", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.add_middleware(Guard, host=host, is_exposed=is_exposed)
    handle_errors(app)
    with_files = Turns(stopping)  # apart from the searches, which a large file must not hold up
    for router in (
        _names(models, stopping),
        _models(models),
        _tables(models, files, with_files),
        _teaching(models, training, files, with_files),
        _stars(Stars(folder)),
        _changes(folder, training),
    ):
        app.include_router(router, prefix="/api")
    add_type("text/javascript", ".js")  # some Windows machines call it plain text
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _names(models: Models, stopping: threading.Event) -> APIRouter:
    router, searches, scorings = APIRouter(), Turns(stopping), Turns(stopping)

    @router.get("/options")
    def list_options() -> Response:
        return reply(bodies.controls_for(GenerateOptions))

    @router.post("/generate")
    def generate(body: bodies.Generate, request: Request) -> Response:
        """If too few names fit, those come, and the header X-Shortfall says what to relax."""
        check_number("n", body.n, 1, bodies.MAX_GENERATED, whole=True)
        keywords, shortfall = body.keywords(GenerateOptions), None
        with searches.taken(request) as give_way:
            try:
                names = models.sampler(body.model).generate(**keywords, progress=give_way)
            except TooFewNamesError as error:
                names, shortfall = cast(Names, error.found), error.message
            records = [as_record(name, name_fields(names.table)) for name in names]
        headers = {}
        for header, message in (("Shortfall", shortfall), ("Notes", joined(" ", names.notes))):
            if message:
                headers[f"X-{header}"] = quote(message, safe=" `':,.()")
                headers[f"X-{header}-Pieces"] = quote(to_json(in_pieces(message)))
        return reply(records, headers=headers)

    @router.post("/about")
    def about(body: bodies.OneName) -> Response:
        return reply(models.sampler(body.model).about(body.name))

    @router.post("/score")
    def score(body: bodies.Score, request: Request) -> Response:
        with scorings.taken(request):
            scores = models.sampler(body.model).score(body.names, **body.keywords(ScoreOptions))
            fields = score_fields(body.explain)
            return reply([as_record(each, fields) for each in scores])

    @router.post("/judgement")
    def judge(body: bodies.Judge) -> Response:
        """One score for the page, with its reason in pieces."""
        [found] = models.sampler(body.model).score([body.name], explain=True, allow=body.allow)
        record = as_record(found, score_fields(explain=True))
        return reply(record | {"reason": found.reason and in_pieces(found.reason)})

    return router


def _models(models: Models) -> APIRouter:
    router = APIRouter(prefix="/models")

    @router.get("")
    def list_models() -> Response:
        return reply(models.described())

    @router.get("/{model}/file")
    def download_model(model: str) -> Response:
        path = models.path_of(model)
        return FileResponse(path, media_type="application/octet-stream", filename=path.name)

    @router.get("/{model}/list")
    def download_list(model: str) -> Response:
        lines = csv_lines(list_of(models.sampler(model).lexicon))
        return _download(lines, f"{model}.csv", EXCEL_ENCODING)

    @router.delete("/{model}")
    def delete_model(model: str) -> Response:
        models.delete(model)
        return reply(models.described())

    return router


def _tables(models: Models, files: Files, turns: Turns) -> APIRouter:
    router = APIRouter()

    @router.post("/uploads")
    async def upload(request: Request, name: str = "the upload") -> Response:
        """The body is the file itself. `name` is only what messages call it."""
        file = files.new(name)
        file.path.write_bytes(await request.body())
        return reply({"upload": file.id})

    @router.post("/screenings/grid")
    def show_table(body: bodies.File, request: Request) -> Response:
        with turns.taken(request):
            return reply(grid_of(files.get(body.upload), FileOptions(**body.keywords(FileOptions))))

    @router.post("/screenings")
    def screen_table(body: bodies.Screen, request: Request) -> Response:
        source, options = files.get(body.upload), ScoreOptions(**body.keywords(ScoreOptions))
        with turns.taken(request) as give_way:
            table = FileScores(source, FileOptions(**body.keywords(FileOptions)))
            parts = table.parts(models.sampler(body.model).score, options)

            def rows() -> Iterator[ScoredRow]:
                for part in parts:
                    yield from part
                    give_way()

            result = files.new(f"{Path(source.name).stem}-scored.csv")
            return reply({"id": result.id, **screen(table, rows(), result.path)})

    @router.get("/screenings/{screening}")
    def download_screening(screening: str) -> Response:
        file = files.get(screening)
        return FileResponse(file.path, media_type="text/csv", filename=file.name)

    return router


def _teaching(models: Models, training: Training, files: Files, turns: Turns) -> APIRouter:
    router = APIRouter()

    @router.post("/read/grid")
    def show_list(body: bodies.Read, request: Request) -> Response:
        with turns.taken(request):
            return reply(grid_of(files.get(body.upload), ReadOptions(**body.keywords(ReadOptions))))

    @router.post("/read")
    def read(body: bodies.Read, request: Request) -> Response:
        with turns.taken(request):
            data = read_names(files.get(body.upload), **body.keywords(ReadOptions))
        return reply(summary_of(data) | {"notes": list(map(in_pieces, data.notes))})

    @router.post("/training")
    def start_training(body: bodies.Train) -> Response:
        file, keywords = files.get(body.upload), body.keywords(ReadOptions)
        data = read_names(file, **keywords)  # so that a question is asked now, and not of nobody
        if body.add_to:
            rows = list_of(models.sampler(body.add_to).lexicon, data, body.added_labels)
            file, keywords = files.new("names.csv"), {}
            file.path.write_text("\n".join(csv_lines(rows)), "utf-8")
        training.start(file, body.name, body.replace, keywords)
        return reply(training.status, 202)

    @router.get("/training")
    def follow_training() -> Response:
        return reply(training.status)

    @router.delete("/training")
    def cancel_training() -> Response:
        training.cancel()
        return reply(training.status)

    return router


def _stars(stars: Stars) -> APIRouter:
    router = APIRouter()

    @router.get("/stars")
    def list_stars() -> Response:
        return reply(stars.names())

    @router.get("/stars.json")
    def stars_with_their_facts() -> Response:
        return reply(stars.all())

    @router.post("/stars")
    def star(body: bodies.Star) -> Response:
        stars.set(Star(**body.model_dump()), is_starred=True)
        return reply(stars.names())

    @router.delete("/stars")
    def unstar(body: bodies.Star) -> Response:
        stars.set(Star(body.name), is_starred=False)
        return reply(stars.names())

    @router.get("/stars.txt")
    def stars_as_text() -> Response:
        return _download(list(map(printable, stars.names())), "starred.txt", "utf-8")

    @router.get("/stars.csv")
    def stars_as_csv() -> Response:
        return _download(csv_lines(stars.as_table()), "starred.csv", EXCEL_ENCODING)

    return router


def _changes(folder: Path, training: Training) -> APIRouter:
    router, server = APIRouter(), secrets.token_hex()

    def state() -> str:
        """Another server may change the folder too, so it is looked at and not listened to."""
        files = []
        with suppress(OSError):
            files = [(path.name, path.stat().st_mtime_ns) for path in sorted(folder.iterdir())]
        return str(zlib.crc32(ascii([server, training.status, files]).encode()))

    @router.get("/changes")
    async def wait_for_a_change(request: Request, since: str = "") -> Response:
        """Replies with a new token once the models, the training or the stars differ."""
        while (now := state()) == since and not await request.is_disconnected():
            await sleep(_SECONDS_BETWEEN_LOOKS)
        return reply(now)

    return router


def _download(lines: list[str], name: str, encoding: str) -> Response:
    content = "".join(line + "\n" for line in lines).encode(encoding)
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(content, headers=headers, media_type="text/plain")
