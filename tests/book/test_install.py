"""The package as others get it: from a wheel or a git address, outside the checkout."""

import re
import shutil
import subprocess
import sys
import urllib.request
import venv
import zipfile

import pytest

from browsing import WORK
from patrec_book import notebooks
from patrec_book.places import SOURCE, digest, files_in

PIP = [sys.executable, "-m", "pip"]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", SOURCE, cwd=folder)
    return next(folder.glob("*.whl"))


def install(folder, requirement):
    """A new environment with the pinned versions. Returns its folder of programs."""
    venv.create(folder / "env")
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    pins = re.findall(r"(?m)^(\w.*?) \\$", (SOURCE / "requirements.txt").read_text())
    (folder / "pins.txt").write_text("\n".join(pins))
    python = shutil.which("python", path=programs)
    run(
        *PIP,
        "--python",
        python,
        "install",
        "--no-compile",
        "-c",
        "pins.txt",
        requirement,
        cwd=folder,
    )
    return programs


def installed(folder):
    """A hash of the package's files in the environment in `folder`."""
    files = [f for part in folder.glob("env/**/site-packages/patrec_*") for f in files_in(part)]
    assert files
    return digest(files)


def test_the_core_and_notebooks_install_from_git_without_sphinx(tmp_path):
    programs = install(tmp_path, f"git+{SOURCE.as_uri()}")
    script = (
        "import importlib.util, patrec_core as pr;"
        "print(pr.datasets.cells().X.shape, importlib.util.find_spec('sphinx'))"
    )
    assert run(programs / "python", "-c", script, cwd=tmp_path) == "(569, 30) None\n"
    run(programs / "patrec", "lab", "--copy-only", "--lang", "zh", cwd=tmp_path)
    assert len(files_in(tmp_path / "patrec-notebooks", "*.ipynb")) == len(notebooks.pages())
    result = subprocess.run(
        [programs / "patrec", "build"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "[book]" in result.stderr and result.stderr.count("\n") == 1


def test_the_wheel_builds_a_classroom_archive_that_plain_python_serves(tmp_path, wheel):
    programs = install(tmp_path, f"{wheel}[book]")
    before = installed(tmp_path)
    shutil.copytree(WORK / "executed", tmp_path / "_build/executed")  # spares rerunning notebooks
    run(programs / "patrec", "build", "--output", "site", "--zip", cwd=tmp_path)
    assert installed(tmp_path) == before
    assert len(files_in(tmp_path / "site", "*.html")) == 2 * len(notebooks.pages())

    zipfile.ZipFile(tmp_path / "patrec-book.zip").extractall(tmp_path / "class")
    archived = [sys.executable, "-I", "-S", tmp_path / "class/patrec-book/serve.py"]
    for command in archived, [programs / "patrec", "serve"]:
        command += ["--port=0", "--no-browser"]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = (re.match(r"The book is at (\S+)", line) for line in server.stdout)
                address = next(filter(None, found))[1]
                assert "data-figure" in urllib.request.urlopen(address + "zh/").read().decode()
            finally:
                server.terminate()
