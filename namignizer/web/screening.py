"""A screened table: all of it in a file to download, and its first flagged rows for the page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from namignizer.scoring.file_scores import FileScores, ScoredRow
from namignizer.scoring.score import FLAGGED
from namignizer.serialising import as_record, score_fields, write_csv
from namignizer.streams import EXCEL_ENCODING
from namignizer.web.replies import in_pieces

_MOST_SHOWN = 200  # flagged rows on the page; the download has them all


def screen(table: FileScores, rows: Iterator[ScoredRow], result: Path) -> dict[str, Any]:
    fields, flagged = score_fields(explain=False), list[dict[str, Any]]()

    def noting_flags() -> Iterator[ScoredRow]:
        for score, cells in rows:
            if score.verdict in FLAGGED and len(flagged) < _MOST_SHOWN:
                reason = in_pieces(score.reason or "")
                flagged.append({"score": as_record(score, fields), "cells": cells, "why": reason})
            yield score, cells

    with result.open("w", encoding=EXCEL_ENCODING, newline="") as out:
        write_csv(out, fields, noting_flags(), table.other_headers)
    return {
        "verdicts": table.verdicts(),
        "reasons": table.reasons(),
        "notes": list(map(in_pieces, table.notes())),
        "headers": table.other_headers,
        "flagged": flagged,
    }
