import pytest

from tests.screens.player import RUNNING
from tgh_tui.phones import addresses


@pytest.fixture(autouse=True)
def _in_colour_and_closed_after(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    # A random key may turn the phones on.
    monkeypatch.setattr(addresses, "own_addresses", lambda: {addresses.LOOPBACK: "lo"})
    monkeypatch.setattr(addresses, "FIRST_PORT", 0)
    yield
    while RUNNING:
        RUNNING[-1].close()
