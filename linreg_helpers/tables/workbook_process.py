"""The process that opens a workbook: `python workbook_process.py REQUEST RESPONSE`.

Both files are pickles. It imports nothing from the package, so that it starts in milliseconds.
"""

import io
import pickle
import sys
from pathlib import Path
from typing import Any

TOP_ROW_COUNT = 20  # the rows of each sheet in which its column names are looked for
MAX_TOP_WORDS = 300


def read_workbook(data: bytes, sheet_name: str | int | None) -> dict[str, Any]:
    """Return the cells of the requested sheet, by default the one with the most numeric rows.

    The result lacks "sheets" if `data` is no workbook, and "cells" if the sheet does not exist.
    """
    from python_calamine import CalamineError, CalamineWorkbook

    response: dict[str, Any] = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = workbook.sheet_names
        top_words, best_score = {}, (-1, -1)
        for index, name in enumerate(names):
            if sheet_name not in (None, name, index):
                continue
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            words = [cell for row in rows[:TOP_ROW_COUNT] for cell in row if isinstance(cell, str)]
            top_words[name] = list(dict.fromkeys(map(str.strip, words)))[:MAX_TOP_WORDS]
            score = (sum(float in map(type, row) for row in rows), len(rows))
            if score > best_score:
                best_score, response = score, {"sheet": name, "cells": rows}
    except CalamineError:
        return {}
    return response | {"sheets": names, "top_words": top_words}


if __name__ == "__main__":
    request_path, response_path = map(Path, sys.argv[1:])
    workbook_response = read_workbook(*pickle.loads(request_path.read_bytes()))
    with response_path.open("wb") as file:
        pickle.dump(workbook_response, file)
