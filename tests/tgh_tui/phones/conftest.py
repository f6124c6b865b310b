import pytest

from tests.screens.player import RUNNING
from tests.tgh_tui.phones.phone import JOINED


@pytest.fixture(autouse=True)
def _closed_after(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield
    while JOINED:
        JOINED.pop().close()
    while RUNNING:
        RUNNING[-1].close()
