"""What the theme needs to know about a page, and the notebook that the page offers."""

import posixpath
from pathlib import Path
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx

from patrec_core.figures.frames import Data
from patrec_core.figures.language import translate, use_labels

from .. import chinese, notebooks
from ..markup import script_json, t


def language(app: Sphinx) -> str:
    """The edition's language: "en" or "zh"."""
    return app.config.language[:2]


def contents(source: Path) -> list[Data]:
    """Every page but the first, with its part, title and the ids of its checked exercises."""
    listed = []
    for part, pages in notebooks.parts(source).items():
        for page in pages:
            notebook = notebooks.read(page, source)
            checked = [
                cell["id"] for cell in notebook["cells"] if "exercise" in notebooks.tags(cell)
            ]
            listed.append(
                {
                    "part": part,
                    "page": page,
                    "title": notebooks.title(notebook),
                    "exercises": checked,
                }
            )
    return listed


def _labels(app: Sphinx, page: str) -> dict[str, str]:
    labels = chinese.labels(page) if language(app) == "zh" else {}
    use_labels(labels)
    return labels


def start_reading(app: Sphinx, page: str, _: list[str]) -> None:
    """Switch to the page's labels, and have Sphinx read the page again when they change."""
    if _labels(app, page):
        for file in chinese.label_files(page):
            app.env.note_dependency(str(file))


def add_context(
    app: Sphinx, page: str, _: str, context: Data, doctree: nodes.document | None
) -> None:
    """Fill the template's variables, and write the page's notebook beside it."""
    labels, listed = _labels(app, page), app.config.patrec_contents
    notebook = notebooks.read(page, Path(app.srcdir))
    download = notebooks.as_text(notebooks.for_readers(notebook, labels))
    notebooks.write_if_changed(Path(app.outdir, f"{page}.ipynb"), download)

    edition = "../" * page.count("/")
    root = edition + ("../" if language(app) == "zh" else "")
    bundles = {name: f"{root}assets/{folder}/" for name, folder in app.config.patrec_assets.items()}
    cells = [
        {"id": cell["id"], "source": cell["source"]}
        for cell in notebooks.code_cells(notebook)
        if "native" not in notebooks.tags(cell)
    ]
    folders = urlencode({name: app.config.patrec_assets[name] for name in ("runtime", "python")})
    runs_python = 'data-action="run"' in context["body"]
    worker = f"{bundles['web']}worker.js?{folders}" if runs_python else ""
    order = [{"page": "index", "title": translate(app.config.html_title)}, *listed]
    position = [entry["page"] for entry in order].index(page)
    script = {
        "name": page,
        "root": root or "./",
        "worker": worker,
        "cells": cells,
        "labels": labels,
    }
    context.update(
        t=t,
        chinese=language(app) == "zh",
        edition=edition,
        other_edition=root + ("" if language(app) == "zh" else "zh/"),
        assets=bundles,
        worker=worker,
        contents=listed,
        entry=order[position],
        before=order[position - 1] if position else None,
        after=next(iter(order[position + 1 :]), None),
        notebook=posixpath.basename(page) + ".ipynb",
        terms=[
            zh if language(app) == "zh" else en
            for en, zh, lesson in app.config.patrec_terms
            if lesson == page
        ],
        page_data=script_json(script),
    )
