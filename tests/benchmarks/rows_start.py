"""From opening a page with an empty cache to its first live figure, and the bytes on the way."""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from browsing import SITE, WORK, launch, running
from patrec_book import notebooks, server

from .measuring import build, row

# Our worker sends this message too, once it has imported NumPy.
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("WHEEL", location.href).href] });
pyodide.runPython("import numpy");
postMessage({ loading: 0.9 });"""
STOCK_PAGE = '<script>new Worker("stock.js", { type: "module" })</script>'
WATCH = """window.Worker = class extends Worker { constructor(...given) { super(...given);
    this.addEventListener("message", ({ data }) => {
        if (data.loading === 0.9) window.started ??= performance.now() }) } };
new MutationObserver(() => { window.live ??= performance.now() })
    .observe(document, { subtree: true, attributeFilter: ["data-frame"] });"""
WORKER_ONLY = ("/assets/runtime-", "/assets/python-", "/worker.js")


def opened(browser, address, moment):
    """Seconds until `moment`, and the bytes of all that the page loaded apart from Python."""
    with browser.new_context() as context:
        context.add_init_script(WATCH)
        page, loaded = context.new_page(), []
        page.on("requestfinished", lambda request: loaded.append(request))
        page.wait_for_timeout(1500)  # a new window keeps a core busy with the browser's own toolbar
        page.goto(address)
        time = page.wait_for_function(f"window.{moment}", polling=200, timeout=120_000).json_value()
        own = [
            r
            for r in loaded
            if r.url.startswith("http") and not any(p in r.url for p in WORKER_ONLY)
        ]
        return time / 1000, sum(request.sizes()["responseBodySize"] for request in own)


def size_row(work, size, limit):
    goal = f"under {limit} MB" + " **short**" * (size > limit * 1e6)
    return f"| {work} | | {size / 1e6:.2f} MB | | | {goal} | |"


def rows():
    build()
    server.TYPES[".mjs"] = server.TYPES[".js"]
    server.ALREADY_COMPRESSED |= {".whl", ".zip"}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        stock = Path(shutil.copytree(WORK / "web/node_modules/pyodide", folder, dirs_exist_ok=True))
        wheel = Path(shutil.copy(next(WORK.glob("wheels/numpy-*")), stock))
        (stock / "stock.js").write_text(STOCK_WORKER.replace("WHEEL", wheel.name))
        (stock / "index.html").write_text(STOCK_PAGE)
        browser = launch(playwright)
        hosts = [server.BookServer(root, "127.0.0.1", 0) for root in (SITE, stock)]
        with running(hosts[0]) as ours, running(hosts[1]) as theirs:
            starts = [
                [opened(browser, host, "started")[0] for host in (ours, theirs)] for _ in range(10)
            ]
            our_start, stock_start = map(median, zip(*starts[1:]))  # the first warms the servers
            yield row(
                "Page open to Python and NumPy ready", "stock Pyodide", our_start, stock_start, 2
            )
            lessons = [page for page in notebooks.pages() if not page.startswith("book/")]
            found = {page: opened(browser, f"{ours}/{page}.html", "live") for page in lessons}
            sizes = [opened(browser, f"{ours}/zh/{page}.html", "live")[1] for page in lessons]
    print(found, file=sys.stderr)
    times = {page.rpartition("/")[2]: time for page, (time, _) in found.items()}
    slowest = max(times, key=times.get)
    yield row(
        "Page open to first live figure, median",
        "stock Pyodide",
        median(times.values()),
        stock_start,
        1,
    )
    yield row(f"The slowest: {slowest}", "stock Pyodide", times[slowest], stock_start, 1)
    yield size_row(
        "Largest English lesson, all but Python", max(size for _, size in found.values()), 1
    )
    yield size_row("Largest Chinese lesson, all but Python", max(sizes), 1)
    runtime = [*SITE.glob("assets/runtime-*/*"), *SITE.glob("assets/*/book.pack")]
    total = sum(len(gzip.compress(file.read_bytes(), 6)) for file in runtime)
    yield size_row("Python runtime with its optional packages, gzipped", total, 12.5)
