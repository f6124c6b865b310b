"""Writing, finding, amending and recapping; and the journal as a part of the save."""

import shutil

import pytest

from rules.base import limits
from rules.base.errors import Refused
from rules.engine.port import Asked
from rules.mechanics.journal import entries
from rules.verbs.call import read_line
from rules.views.journal import is_recap_due
from rules.views.players import players_view
from saves.home import Home
from tests.campaign import Campaign
from tests.meeting import green
from tgh_tui.cli.verbs import VERBS


@pytest.fixture
def on(monkeypatch):
    def set_date(date):
        monkeypatch.setattr("saves.session.today", lambda: date)

    set_date("2027-03-05")
    return set_date


@pytest.fixture
def game(tmp_path, on):
    return Campaign(Home(tmp_path / "home"), green(level=1).party)


def test_a_note_is_stamped_and_is_plain_text_in_the_save(game):
    game.do("set party place The Mill", "wait 3 turns", "note Berta owes us")
    assert game.save.path.read_text().endswith(
        "[[journal]]\nsession = 1\ndate = \"2027-03-05\"\ntext = '''\n"
        "Day 1 08:00 @ The Mill [place] Came to The Mill\n"
        "Day 1 08:30 @ The Mill [note] Berta owes us\n'''\n"
    )


@pytest.mark.parametrize(
    "text",
    ["[players] a trap", "''' \"\"\" \\n # it's", "[[journal]]", "Day 9 09:00 @ x [gm]", "龍 é'"],
)
def test_any_text_comes_back_as_written_and_is_the_gms(game, text):
    game.do("set party place Hall [players]", f"note {text}")
    game.session.save = type(game.save)(game.home, game.save.path)
    assert game.texts()[1:] == [text]
    assert game.texts("journal --players") == []


def test_each_paragraph_of_a_paste_is_a_line(game):
    game.do("note One\n\nTwo --players")
    assert game.texts("journal --players") == ["One", "Two"]


def test_search_wants_every_word_in_any_case_and_keeps_the_numbers(game):
    game.do("note Bérta’s inn", "session", "note BERTA lies", "earn Odo 5")
    assert [line["number"] for line in game.lines("journal berta")] == [1, 2]
    assert game.texts("journal inn berta's") == ["Bérta’s inn"]
    assert game.texts("journal berta --session 2") == ["BERTA lies"]
    assert game.texts("journal treasure") == ["Odo gained 5 gp"]
    with pytest.raises(Refused, match="latest is 2"):
        game.do("journal --session 3")


def test_a_line_is_amended_shared_taken_back_and_erased(game):
    game.do("note One", "session", "wait", "note Two", "wait", "amend 2 Rumour --players")
    (line,) = game.do("show --players").data["journal"]
    assert (line.pop("text"), line.pop("time")) == ("Rumour", "Day 1 08:10")
    assert line == {"session": 2, "kind": "note"}
    assert "Rumour" not in str(game.do("amend 2 --gm", "show --players"))
    game.do("erase 1")
    assert game.texts() == ["Rumour"]
    for line in ("erase 2", "amend 1", "amend 1 --gm --players", "note"):
        with pytest.raises(Refused):
            game.do(line)


def test_the_recap_is_of_the_last_session_and_is_due_after_a_week(game, on):
    game.do("note First")
    on("2027-03-12")
    assert is_recap_due(game.session.load().journal, "2027-03-12")
    game.do("session")
    assert game.texts("recap") == ["First"]
    game.do("note Second")
    assert game.texts("recap") == ["First", "Second"]
    on("2027-03-19")
    assert game.texts("recap") == ["Second"]
    assert is_recap_due(game.session.load().journal, "2027-03-19")
    game.do("wait")
    assert not is_recap_due(game.session.load().journal, "2027-03-20")
    pages = game.do("journal").data["journal"]
    assert [(p["session"], p["date"]) for p in pages] == [(1, "2027-03-05"), (2, "2027-03-12")]


def test_lines_and_comments_typed_by_hand_are_kept(game):
    game.do("note One", "session")
    game.edit_file("One\n", "One\r\n\r\n  a bare #line\r\n[Players] Shared\r\nday 2 9:05 Late\r\n")
    game.edit_file('session = 2\ndate = "2027-03-05"', "session = 2 # at Bo's\ndate = 2027-03-06")
    game.do("erase 1", "note Last")
    assert game.texts() == ["a bare #line", "Shared", "Late", "Last"]
    assert game.texts("journal --players") == ["Shared"]
    assert game.lines()[2]["time"] == "Day 2 09:05"
    assert 'session = 2  # at Bo\'s\ndate = "2027-03-06"' in game.save.path.read_text()


def test_it_outlives_the_history_and_travels_in_an_export(game, tmp_path):
    game.do("note Kept", "earn party 9", f"export --output {tmp_path / 'sent.toml'}")
    written = game.lines()
    shutil.rmtree(game.home.history.path)
    other = Campaign(Home(tmp_path / "other"), green().party)
    other.do(f"import {tmp_path / 'sent.toml'}")
    assert game.lines() == other.lines() == written
    assert "Kept" not in game.do("export Brann").document


def test_the_markdown_is_the_players_unless_asked_and_text_stays_text(game):
    game.do("set party place Inn", "note A *lie* <b>", "note True --players")
    heading = "# Test: the journal\n\n## Session 1, 2027-03-05\n\n"
    assert game.do("export --journal").document == f"{heading}- **Day 1 08:00** True\n"
    whole = game.do("export --journal --gm").document
    assert "- **Day 1 08:00** *(Inn, GM)* A \\*lie\\* &lt;b&gt;\n" in whole


def test_a_session_can_be_longer_than_any_other_text(game):
    game.do(*[f"note {'word ' * 15_000}"] * 2)
    game.edit_file("session = 1", "session = 7")
    game.do("note End", "undo", "redo")
    assert [len(text) for text in game.texts()] == [74_999, 74_999, 3]


def test_a_full_journal_refuses_notes_but_does_not_stop_play(game, monkeypatch):
    game.do("note One")
    monkeypatch.setattr(limits, "JOURNAL_BYTES", 30)
    with pytest.raises(Refused, match="full"):
        game.do("note Two")
    assert "full" in game.do("level Brann").lines[-1].text
    assert (game.session.load().characters[0].level, game.texts()) == (2, ["One"])


def test_a_line_of_a_third_session_is_changed_and_the_rest_are_kept(game):
    game.do("note one", "session", "note two", "session", "note three", "note four", "note five")
    game.do("erase 3")
    assert game.texts() == ["one", "two", "four", "five"]


def test_playing_on_a_later_day_keeps_every_session(game, on):
    game.do("note one", "session", "note two", "session", "note three")
    on("2031-01-01")
    game.do("damage Brann 1")
    assert game.texts() == ["one", "two", "three"]


def test_an_amended_line_cannot_overfill_the_journal_but_one_can_be_erased(game, monkeypatch):
    game.do("note one", "note two")
    monkeypatch.setattr(limits, "JOURNAL_BYTES", 5)
    with pytest.raises(Refused, match="full"):
        game.do("amend 1 longer")
    game.do("erase 1")
    assert game.texts() == ["two"]


def test_the_players_recap_does_not_name_the_place(game):
    game.do("set party place Lair of the Lich", "note We rested --players")
    assert "Lich" in game.do("recap").sections[0].text
    assert "Lich" not in repr(game.do("recap --players"))


def test_a_search_needs_all_its_words_and_ignores_the_accents_of_a_line(game):
    game.do("note Zoë owes us", "note Berta owes us")
    assert game.texts("journal zoe owes") == ["Zoë owes us"]


def test_the_recap_is_due_five_days_after_the_latest_session(game, on):
    game.do("note First")
    on("2027-03-12")
    game.do("session")
    journal = game.save.load().journal
    assert [is_recap_due(journal, day) for day in ("2027-03-16", "2027-03-17")] == [False, True]
    on("2027-03-19")
    assert game.texts("recap") == ["First"]


def test_sessions_are_numbered_on_and_the_players_read_them_all(game):
    for words in ("One", "Two", "Three"):
        game.do(f"note {words} --players", "session")
    read = players_view(game.session.play()).journal
    assert [(line.session, line.text) for line in read] == [(1, "One"), (2, "Two"), (3, "Three")]


def test_the_gm_is_shown_which_lines_the_players_cannot_read(game):
    game.do("note Open --players", "note Secret")
    rows = game.do("journal").sections[0].rows
    assert [(row.cells[0], *row.cells[-2:]) for row in rows] == [
        ("1", "", "Open"),
        ("2", "GM", "Secret"),
    ]


def first_entry(game):
    return entries.entry_numbered(game.save.load().journal, 1)


@pytest.mark.parametrize(
    ("noted", "amended", "text", "for_players"),
    [
        ("--players", "New", "New", True),
        ("--players", "--gm", "Old", False),
        ("", "--players", "Old", True),
        ("", "New", "New", False),
    ],
)
def test_amending_changes_only_the_words_or_the_readers(game, noted, amended, text, for_players):
    game.do(f"note Old {noted}")
    game.session.run(read_line(f"amend 1 {amended}", VERBS, attended=True))
    assert (first_entry(game).text, first_entry(game).for_players) == (text, for_players)


@pytest.mark.parametrize(
    ("option", "readers"),
    [("", "only the GM sees this"), ("--players", "the players can see this")],
)
def test_the_prompt_for_a_line_starts_from_it_and_says_who_will_read_it(game, option, readers):
    game.do(f"note Old {option}")
    with pytest.raises(Asked) as asked:
        game.session.run(read_line("amend 1", VERBS, attended=True))
    assert readers in asked.value.question.text
    assert asked.value.question.current == "Old"
