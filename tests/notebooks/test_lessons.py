"""Every page's figures, exercises and form, run natively."""

import functools
import re

import numpy as np
import pytest

from patrec_book import kernel, notebooks, sweep
from patrec_core import exercises
from patrec_core.figures import LiveFigure
from patrec_core.figures.listing import Listing

PAGES = notebooks.pages()
LESSONS = [page for page in PAGES if page.startswith("chapters/")]
run_page = functools.lru_cache(1)(sweep.run_page)


def shown(page, kind):
    return {cell: value for cell, value in run_page(page)[1].items() if isinstance(value, kind)}


@pytest.fixture(scope="module", params=PAGES)
def page(request):
    return request.param


def test_figures_draw_at_the_ends_and_at_random_settings(page):
    for cell, figure in shown(page, LiveFigure).items():
        for settings in sweep.settings_to_try(figure):
            picture = figure(**settings)
            words = [*picture.readouts.values(), picture.note]
            marks = [mark for panel in picture.panels for mark in panel.marks]
            words += [text for mark in marks for text in mark.get("text", [])]
            assert not re.search(r"\b(nan|inf)\b", " ".join(words)), (cell, settings)
            assert any(np.isfinite(mark["x"] + mark["y"]).any() for mark in marks), (cell, settings)


def test_later_cells_and_earlier_settings_leave_figures_alone(page):
    """In Jupyter a figure reads the notebook's variables as they are now, not as they were."""
    names, values = {"__name__": "__main__"}, {}
    for cell in notebooks.code_cells(notebooks.read(page)):
        value = kernel.execute(cell["source"], names, cell["id"])
        if isinstance(value, LiveFigure):
            values[cell["id"]] = value, value()
    for cell, (figure, first) in values.items():
        figure(**list(sweep.settings_to_try(figure, 1))[-1])
        np.testing.assert_equal(figure().data()["panels"], first.data()["panels"], err_msg=cell)
        assert figure().readouts == first.readouts, cell


def test_solutions_pass_while_blanks_and_mistakes_fail(page):
    names, values = run_page(page)
    cells = notebooks.read(page)["cells"]
    kinds = set()
    for cell, after in zip(cells, cells[1:]):
        if "exercise" not in notebooks.tags(cell):
            assert not isinstance(values.get(cell["id"]), exercises.Number | exercises.Verdict)
            continue
        assert after["source"].startswith("<details>"), f"{cell['id']} has no solution under it"
        if isinstance(values[cell["id"]], exercises.Number):
            check = values[cell["id"]]
            solution = re.search(r"\*\*Answer: (.+?)\*\*", after["source"])[1]
            assert not check("").passed
        else:
            check_name, function = re.search(r"(\w+)\((\w+)\)$", cell["source"]).groups()
            check, solved = names[check_name], dict(names)
            exec(re.search(r"(?s)```python\n(.*?)```", after["source"])[1], solved)
            solution = solved[function]
            assert not values[cell["id"]].passed
            assert len(check.cases) >= 3
        assert check(solution).passed, (cell["id"], check(solution))
        assert check.mistakes, cell["id"]
        for mistake, hint in check.mistakes.items():
            assert not check(mistake).passed and hint in check(mistake).message, (cell["id"], hint)
        kinds.add(type(check))
    assert kinds == ({exercises.Number, exercises.Code} if page in LESSONS else set())


def test_form(page):
    notebook = notebooks.read(page)
    prose = "\n".join(c["source"] for c in notebook["cells"] if c["cell_type"] == "markdown")
    assert not re.search(r"```\{|\{\w+\}`|\\label|\\eqref", prose), "JupyterLab shows these raw"
    for cell in notebooks.code_cells(notebook):
        needs_more = bool(re.search(r"(import|from) (scipy|matplotlib)", cell["source"]))
        assert "native" in notebooks.tags(cell) or not needs_more, cell["id"]
        assert all(set(output.get("data", {})) <= {"text/plain"} for output in cell["outputs"])
    if page in LESSONS:
        assert any(figure.controls for figure in shown(page, LiveFigure).values())
        assert shown(page, Listing), "a lesson shows the source of what it teaches"
        assert "**Try this.**" in prose and "## Summary" in prose
        assert len(re.findall(r"\*\*Exercise \d", prose)) == prose.count("<summary>Solution") >= 3
