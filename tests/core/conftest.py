import pytest

from patrec_core.trellis import sums


@pytest.fixture(params=["short cut where safe", "logarithms only"])
def arithmetic(request, monkeypatch):
    if request.param == "logarithms only":
        monkeypatch.setattr(sums, "_case_for", lambda _: None)
