"""From moving a control to the drawn frame, against a redraw the `interact` way."""

import io
import itertools
import sys
from functools import partial
from statistics import median

import numpy as np
from IPython.core.pylabtools import print_figure
from playwright.sync_api import sync_playwright

from browsing import SITE, WebFigure, launch, running, wait_until_live
from patrec_book import notebooks, sweep
from patrec_book.server import BookServer
from patrec_core.figures import LiveFigure
from patrec_core.figures.widgets import FigureWidget

from .measuring import build, row, seconds

MOVES = 11
PREFERENCE = ["slider", "steps", "point", "text", "choice", "toggle"]
# Ends after the frame is painted: a message posted from an animation frame arrives only then.
MOVE_AND_WAIT = """(figure, [control, value]) => new Promise(done => {
    const start = performance.now(), painted = new MessageChannel();
    painted.port1.onmessage = () => done((performance.now() - start) / 1000);
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => painted.port2.postMessage(0));
    }).observe(figure, {attributeFilter: ["data-frame"]});
    if (control.kind === "point") {
        const handles = [...figure.querySelectorAll(".handle")];
        const handle = handles.find(node => node.ariaLabel.startsWith(control.label + ":"));
        handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
    } else {
        const input = figure.querySelector(`[data-control=${control.name}] :is(input, select)`);
        input[control.kind === "toggle" ? "checked" : "value"] = value;
        input.dispatchEvent(new Event("input", {bubbles: true}));
    }
})"""
# The whole drag runs in the page, so that the browser's driver does not work while we time.
DRAG = f"""async (figure, [control, values]) => {{
    const times = [];
    for (const value of values) {{
        await new Promise(next => setTimeout(next, 16));
        times.push(await ({MOVE_AND_WAIT})(figure, [control, value]));
    }}
    return times;
}}"""


def values_of(control):
    """A drag across the control. Each value differs from the one before."""
    kind, start, moves = control["kind"], control["value"], range(1, MOVES + 1)
    if kind == "point":
        return [(max(start[0] - k * control["step"], control["x"][0]), start[1]) for k in moves]
    if kind == "text":
        return [start[: -k or None] for k in moves]
    options = sweep.all_values(control)
    if len(options) > MOVES + 1:
        return [options[i] for i in np.linspace(0, len(options) - 1, MOVES + 2, dtype=int)[1:-1]]
    return [options[k % len(options)] for k in moves]


def dragged_control(figure):
    controls = [control for control in figure.spec()["controls"] if control["kind"] in PREFERENCE]
    return min(controls, key=lambda control: PREFERENCE.index(control["kind"]), default=None)


def figures_of(page):
    """Run afresh, so that each contender pays alike for any fit that a figure caches."""
    values = sweep.run_page(page)[1].items()
    return {cell: v for cell, v in values if isinstance(v, LiveFigure) and dragged_control(v)}


def drag(figure, redraw):
    control = dragged_control(figure)
    moves = [partial(redraw, {control["name"]: value}) for value in values_of(control)]
    return median(map(seconds, moves))


def as_interact_does(figure, settings):
    """What the inline backend does with a new figure. Sending and showing it come on top."""
    print_figure(figure.plot(**settings), "png", bbox_inches="tight", base64=True, dpi=100)


def bare_savefig(figure, settings):
    """The same without the pass that measures the tight bounding box."""
    figure.plot(**settings).savefig(io.BytesIO(), dpi=100)


def time_page(browser_page, name):
    times = {}
    for cell, figure in figures_of(name).items():
        web, control, widget = (
            WebFigure(browser_page, cell),
            dragged_control(figure),
            FigureWidget(figure),
        )
        web.node.scroll_into_view_if_needed()
        on_site = web.node.evaluate(DRAG, [control, values_of(control)])
        times[cell] = {"on the site": median(on_site), "in Jupyter": drag(figure, widget.apply)}
        assert web.readouts() == widget.figure.readouts
    for peer, redraw in PEERS.items():
        for cell, figure in figures_of(name).items():
            figure()
            times[cell][peer] = drag(figure, partial(redraw, figure))
    return {f"{name.rpartition('/')[2]} {cell}": found for cell, found in times.items()}


PEERS = {"`interact`": as_interact_does, "bare `savefig`": bare_savefig}


def rows():
    build()
    times = {}
    with sync_playwright() as playwright, running(BookServer(SITE, "127.0.0.1", 0)) as address:
        # Without these flags every time would be rounded up to the next 17 ms screen refresh.
        page = launch(playwright, "--disable-frame-rate-limit", "--disable-gpu-vsync").new_page()
        for name in notebooks.pages():
            page.goto(f"{address}/{name}.html")
            wait_until_live(page)
            times |= time_page(page, name)
    for label, found in times.items():
        print(label, {way: round(1000 * time) for way, time in found.items()}, file=sys.stderr)
    for (way, target), peer in itertools.product([("on the site", 5), ("in Jupyter", 4)], PEERS):
        ratios = {label: found[peer] / found[way] for label, found in times.items()}
        typical = (median(found[key] for found in times.values()) for key in (way, peer))
        work = f"Slider to frame {way}, median of {len(times)} figures"
        yield row(work, peer, *typical, target, ratio=median(ratios.values()))
        worst, slow = min(ratios, key=ratios.get), sum(ratio < 2 for ratio in ratios.values())
        yield row(
            f"The worst ({slow} under 2x): {worst}", peer, times[worst][way], times[worst][peer], 2
        )
