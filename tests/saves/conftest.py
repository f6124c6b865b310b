import pytest

from saves.home import Home
from tests.saves.samples import party


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    yield home
    home.history.close()


@pytest.fixture
def save(home):
    return home.create(party("Brann", "Odo"))
