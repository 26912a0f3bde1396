"""The Python side of a web page: runs cells and figures for the worker's requests."""

import ast
import contextlib
import io
import json
import linecache
import traceback
from typing import Any

import numpy as np

from patrec_core.figures.display import Shown
from patrec_core.figures.figure import laid_out
from patrec_core.figures.frames import Data
from patrec_core.figures.language import translate, use_labels

from . import markup

LONGEST_OUTPUT = 20_000
NATIVE_ONLY = {"scipy", "matplotlib", "ipywidgets"}

# Each cell runs in a copy of the names before it, so a rerun sees no later cell's variables.
names_after: dict[str, Data] = {}
results: dict[str, Any] = {}
drawn: dict[str, Any] = {}


class Output(io.StringIO):
    """Collects printed text, but not without end."""

    def write(self, text: str) -> int:
        room = LONGEST_OUTPUT - self.tell()
        if room > 0:
            super().write(text if len(text) < room else text[:room] + "…")
        return len(text)


def execute(source: str, names: Data, filename: str) -> Any:
    """Run a cell, and return the value of its last line as Jupyter does."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    body = ast.parse(source, filename).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), filename, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), filename, "eval"), names)
    return None


def short_traceback(error: BaseException) -> str:
    """The error, with only the last few lines of the reader's own cells that led to it."""
    if isinstance(error, ModuleNotFoundError) and str(error.name).partition(".")[0] in NATIVE_ONLY:
        return translate(
            f"“{error.name}” does not run in the browser. Download this page's notebook to use it."
        )
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("cell ")
    ]
    lines = [f"{f.filename}, line {f.lineno}\n    {f.line}\n" for f in frames[-3:]]
    return "".join(lines + traceback.format_exception_only(error)).rstrip()


def _html(value: Any) -> str:
    if not isinstance(value, Shown):
        return "" if value is None else markup.printed(repr(value)[:LONGEST_OUTPUT])
    data = value.data()
    if data["kind"] in ("listing", "reference"):
        return markup.printed(data.get("code", repr(value)))
    return markup.output(data)


def run(cell: str, after: str, source: str, show: bool) -> Data:
    """Run a cell with the names that the cell `after` left, and with `show` return its output."""
    names = names_after[cell] = dict(names_after.get(after, {"__name__": "__main__"}))
    output, html, failure = Output(), "", ""
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            value = execute(source, names, f"cell {cell}")
            html = _html(value) if show else ""
        results[cell] = value
    except BaseException as error:  # exit() in a cell must not end the page's Python
        failure = short_traceback(error)
    html = markup.printed(output.getvalue()) + html + markup.printed(failure, "printed traceback")
    return {"html": html, "failure": failure}


def draw(cell: str, settings: Data) -> Data:
    """A cell's figure at these settings."""
    drawn[cell] = results[cell](**settings)
    picture = laid_out(drawn[cell].data())
    sent = {field: picture[field] for field in ("panels", "legend", "sound", "picks")}
    return sent | {"parts": markup.changing_parts(picture)}


def accept(cell: str, settings: Data) -> Data:
    """Those of a link's settings that the controls can have. Files never travel by link."""
    controls = {control["name"]: control for control in results[cell].spec()["controls"]}
    accepted: Data = {}
    for name, value in settings.items():
        if name in controls and controls[name]["kind"] != "file":
            with contextlib.suppress(ValueError):
                accepted |= results[cell].accept({name: value})
    return accepted


def answer(cell: str, text: str) -> str:
    """The reply to a numeric answer."""
    return _html(results[cell](text))


def download(cell: str, name: str) -> str:
    """The text of a file that the figure, as last drawn, offers."""
    return drawn[cell].downloads[name]()


OPERATIONS: Data = {f.__name__: f for f in (run, draw, accept, answer, download, use_labels)}


def handle(request: str) -> tuple[str, bytes]:
    """Answer a JSON request. Arrays travel beside the JSON as raw float64, which is far quicker."""
    arrays = io.BytesIO()

    def pack(array: Any) -> Any:
        if array.ndim == 0:
            return array.item()
        start = arrays.tell()
        arrays.write(np.ascontiguousarray(array, dtype=np.float64).data)
        return {"array": [start, array.size]}

    operation, arguments = json.loads(request)
    try:
        reply = json.dumps({"value": OPERATIONS[operation](**arguments)}, default=pack)
        return reply, arrays.getvalue()
    except BaseException as error:
        reason = translate(str(error)) if isinstance(error, ValueError) else short_traceback(error)
        return json.dumps({"error": reason}), b""
