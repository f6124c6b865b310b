"""The manual's examples run, its links lead somewhere, and its generated tables are current."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from saves.home import Home
from screens.keymap import Keymap
from screens.settings_check import ignored_settings
from tests.shell import invoke
from tools import make_docs, pictures

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("TGH_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return invoke


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("session", [b for page in PAGES for b in blocks(page, "console")])
def test_a_shell_session_prints_what_the_page_shows(shell, session):
    for command, shown in re.findall(r"(?m)^\$ tgh (.*)\n((?:[^$].*\n)*)", session):
        assert shell(command).output == shown


def test_the_example_of_moved_keys_is_accepted(tmp_path):
    (settings,) = blocks(ROOT / "docs" / "keys.md", "toml")
    (tmp_path / "settings.toml").write_text(settings)
    settings = Home(tmp_path).settings()
    assert ignored_settings(settings, "settings.toml") == []
    assert Keymap(settings.keys).moved == {"hurt": "_", "next": "ctrl+t"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_recording_plays_to_its_end_and_rests_on_its_first_frame(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    recording = pictures.recording()
    frames = [g for g in ElementTree.fromstring(recording).iter() if g.get("opacity")]
    assert [frame.get("opacity") for frame in frames] == ["1"] + ["0"] * (len(frames) - 1)
    assert all(words in recording for words in ("In all,", "Hit points", "Belfry"))
    assert len(recording) < 150_000


def test_generated_tables_are_current():
    stale = [p.name for p, text in make_docs.pages().items() if p.read_text("utf-8") != text]
    assert stale == [], "run make docs"
