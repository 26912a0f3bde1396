"""The Sphinx extension: the book's theme, cells, figures and formulas."""

import os
import shutil
from importlib.metadata import version
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from patrec_core.figures.display import BUILDING_SITE

from .. import assets, glossary
from ..notebooks import write_if_changed
from ..places import CORE, PACKAGE, digest, files_in
from . import cells, formulas, pages


def configure(app: Sphinx, config: Config) -> None:
    """Prepare the assets, and tie the caches to everything that can change a result."""
    work = Path(config.patrec_work or Path(app.srcdir) / "_build")
    config.patrec_work = str(work)
    config.patrec_assets = assets.prepare(work)
    config.patrec_contents = pages.contents(Path(app.srcdir))
    config.patrec_terms = [list(term) for term in glossary.terms()]
    core = digest([*files_in(CORE), *map(version, ["numpy", "scipy", "contourpy"])])
    config.patrec_inputs = digest([core, *files_in(PACKAGE, "*.py")])
    cache = work / "executed" / core
    for old in set(work.glob("executed/*")) - {cache}:
        shutil.rmtree(old)
    cache.parent.mkdir(exist_ok=True)
    config.nb_execution_cache_path = str(cache)
    # A profile of our own: the user's start-up scripts stay out, and kernels' notices stay quiet.
    profile = work / "ipython" / "profile_default" / "ipython_kernel_config.py"
    write_if_changed(profile, 'c.IPKernelApp.log_level = "ERROR"\n')
    os.environ.update(
        {BUILDING_SITE: "1", "PATREC_PROGRESS": "0", "IPYTHONDIR": str(work / "ipython")}
    )


def publish_assets(app: Sphinx, error: Exception | None) -> None:
    """Put the assets beside the English pages. The Chinese edition shares them."""
    if not error and pages.language(app) == "en":
        assets.publish(
            Path(app.config.patrec_work), app.config.patrec_assets.values(), Path(app.outdir)
        )


def setup(app: Sphinx) -> dict[str, object]:
    app.add_html_theme("patrec", str(Path(__file__).parent / "theme"))
    app.add_config_value("patrec_work", "", "")
    app.add_config_value("patrec_inputs", "", "env")
    app.add_config_value("patrec_assets", {}, "html")
    app.add_config_value("patrec_contents", [], "html")
    app.add_config_value("patrec_terms", [], "html")
    app.add_html_math_renderer("katex", (formulas.visit, None), (formulas.visit, None))
    app.connect("config-inited", configure)
    # Search is Pagefind's job.
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("source-read", pages.start_reading)
    app.connect("doctree-read", cells.reject_raw_markup)
    app.connect("doctree-read", cells.frame_cells)
    app.connect("html-page-context", pages.add_context)
    app.connect("build-finished", publish_assets)
    return {"parallel_read_safe": False}
