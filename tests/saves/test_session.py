from contextlib import suppress
from random import Random

import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.engine.port import Asked
from rules.model.party import Party
from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS
from saves.save import Save
from saves.session import Session
from tests.random_play import LONG, adventure, answered, command


def run(session, line, **context):
    return session.run(read_line(line, VERBS, **context))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("person", [False, True], ids=["script", "person"])
@pytest.mark.parametrize("seed", range(LONG))
def test_undoing_everything_returns_the_start_and_redoing_the_end(home, game, person, seed):
    random, save = Random(f"{game} {person} {seed}"), home.create(adventure(game))
    session, versions = Session(home, VERBS), [save.path.read_bytes()]
    for _ in range(70):
        line = command(random, session.load(), whole=not person)
        try:
            call = read_line(line, VERBS, attended=person, real_dice=person)
            report = answered(random, call, lambda: session.run(call))  # noqa: B023
        except Refused as refusal:
            assert "Not saved" not in str(refusal), line
            report = None
        now = save.path.read_bytes()
        if report and (report.lines or now != versions[-1]):
            versions.append(now)
        assert now == versions[-1], line
    assert len(versions) > 15
    assert Save(home, save.path).load() == session.load()
    for version in versions[-2::-1]:
        save.travel("undo")
        assert save.path.read_bytes() == version
    assert save.load() == adventure(game)
    with pytest.raises(Refused, match="nothing to undo"):
        save.travel("undo")
    for version in versions[1:]:
        save.travel("redo")
        assert save.path.read_bytes() == version


@pytest.mark.parametrize("line", ["new --class wizard", "new --dry-run", "show", "house"])
def test_no_party_is_made_until_something_is_done(home, line):
    with suppress(Refused):
        run(Session(home, VERBS), line)
    assert not home.root.exists()


def test_another_games_character_goes_to_that_games_party(home):
    session = Session(home, VERBS)
    for line in ("new Brann", "new Durn --game ace", "new Tobb", "new Odo --game green"):
        run(session, line)
    parties = {p.game: Save(home, p.path).load().characters for p in home.parties()}
    assert [c.name for c in parties["ace"]] == ["Durn", "Tobb"]
    assert [c.name for c in parties["green-hack"]] == ["Brann", "Odo"]


def test_a_first_character_is_rolled_afresh_if_another_command_made_the_party(home, monkeypatch):
    first = home.first

    def overtaken(game):
        monkeypatch.undo()
        run(Session(home, VERBS), "new Brann --seed 1")
        return first(game)

    monkeypatch.setattr(home, "first", overtaken)
    raced = run(Session(home, VERBS), "new --seed 1")
    home.remember(home.create(Party("In turn", "green-hack")))
    run(Session(home, VERBS), "new Brann --seed 1")
    assert raced == run(Session(home, VERBS), "new --seed 1")


def test_a_question_asked_before_there_is_a_party_keeps_its_answer(home):
    session = Session(home, VERBS)
    call = read_line("foe Cave Troll", VERBS, attended=True)
    with pytest.raises(Asked):
        session.run(call)
    call.port.answer(6)
    session.run(call)
    assert session.load().named("Cave Troll").hd == 6
