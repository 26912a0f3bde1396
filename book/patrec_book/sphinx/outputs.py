"""Rendering the plain data that the book's cells return."""

import re
from html import escape

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from patrec_core.figures.display import MIME_TYPE
from patrec_core.figures.frames import Data
from patrec_core.figures.language import translated

from .. import markup
from .stills import still


def highlighted(code: str) -> str:
    """Python code as coloured HTML."""
    return highlight(code, PythonLexer(), HtmlFormatter())


def _entry(entry: Data) -> str:
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in entry["text"])
    name, bracket, arguments = escape(entry["call"]).partition("(")
    call = f"<code><b>{name}</b>{bracket}{arguments}</code>"
    described = re.sub("`(.+?)`", r"<code>\1</code>", text)
    return f'<div class="{"member" * entry["member"]}"><dt>{call}</dt><dd>{described}</dd></div>'


def _html(data: Data, salt: str) -> str:
    if data["kind"] == "reference":
        return f'<dl class="reference">{"".join(map(_entry, translated(data)["entries"]))}</dl>'
    if data["kind"] == "listing":
        heading = f"<p>{markup.t('From the library:')} <code>{escape(data['names'])}</code></p>"
        return (
            f'<div class="listing" data-pagefind-ignore>{heading}{highlighted(data["code"])}</div>'
        )
    return markup.output(data, lambda panel, i: still(panel, f"{salt}-{i}"))


class OutputRenderer:
    """A MyST-NB plug-in for the book's own output type."""

    mime_priority_overrides = [("*", MIME_TYPE, 1)]

    @staticmethod
    def handle_mime(renderer: NbElementRenderer, data: MimeData, inline: bool) -> list | None:
        if not isinstance(data.content, dict) or data.mime_type != MIME_TYPE:
            return None
        html = _html(data.content, f"{data.cell_index}-{data.output_index}")
        return [nodes.raw("", html, format="html", kind=data.content["kind"])]
