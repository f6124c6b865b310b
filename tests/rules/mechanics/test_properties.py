"""What holds after any sequence of verbs, in either game, whoever is answering."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.engine.registry import game_for
from rules.mechanics.adventure import places
from rules.mechanics.characters import casting
from rules.mechanics.combat import fights
from rules.mechanics.creatures import order
from rules.model.party import Character
from rules.model.progress import EXAMPLE
from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS
from rules.verbs.demo import in_the_example
from rules.views import sheets, summary
from rules.views.players import players_view
from saves.format.codec import Codec, decode
from tests.random_play import CAMPAIGN_CHANGES, CHANGES, LONG, adventure, attempt, play_of, steps
from tests.table import Table

each_game = pytest.mark.parametrize("game", GAMES)
each_way = pytest.mark.parametrize("person", [False, True], ids=["script", "person"])


def verbs(**weights):
    return [verb for verb in CHANGES for _ in range(weights.get(verb.name, 0))]


def sequences(game, person, runs, length, among=CHANGES):
    for seed in range(runs * LONG):
        random = Random(f"{game} {person} {seed} {len(among)}")
        yield steps(random, adventure(game), length, person, among)


def assert_in_bounds(play, line):
    game = play.game
    for creature in play.creatures.values():
        assert game.lowest_hp <= creature.hp <= creature.max_hp, line
        assert not (creature.dead and creature.hp > 0), line
        if isinstance(creature, Character):
            assert game.burden(creature).load >= 0, line
            assert all(item.count > 0 for item in creature.items), line
            assert all(n >= 0 for row in casting.slots(game, creature).values() for n in row), line


@each_game
@each_way
def test_any_action_is_in_bounds_can_be_shown_saves_whole_and_replays(game, person):
    done = set()
    busy = [*CHANGES, *verbs(attack=5, cast=6, next=5, foe=2, feature=2, set=2, gain=1)]
    for sequence in sequences(game, person, 6, 100, busy):
        codec = Codec(lambda party: game_for(party).book)
        for number, (before, call, play) in enumerate(sequence):
            party = play.party
            done.add(call.verb.name)
            assert_in_bounds(play, call.line)
            prepared = codec.prepared(party, call.line)
            if number % 8 == 0:
                assert decode(codec.encode(prepared), call.line) == prepared
                assert summary.of_party(play)["game"] == game
                assert sheets.party_sections(play)
            # With no generator to fall back on, every roll has to come from the record.
            call.port.random = None
            again = attempt(before, call)
            assert (again.party, again.lines) == (party, play.lines), call.line
    assert len(done) > 30


@each_game
@each_way
def test_a_campaign_saves_whole_replays_and_shows_players_no_heading(game, person):
    done = set()
    usual = verbs(wait=4, rest=1, sleep=1, end=4, fight=2, attack=2, hire=1, store=1, give=2)
    usual += verbs(cash=1, share=1, session=1, light=1)
    usual += 4 * [verb for verb in CAMPAIGN_CHANGES if verb.name in ("go", "meet")]
    codec, start = Codec(lambda party: game_for(party).book), in_the_example(adventure(game))
    start = replace(start, journal=())  # whose lines name places, and the GM may share one
    example = places.read(play_of(start), EXAMPLE)
    headings = [example.find_place(str(number)).name for number in range(1, 9)]
    for seed in range(2 * LONG):
        random = Random(f"{game} {person} {seed}")
        for before, call, play in steps(random, start, 120, person, usual + 3 * CAMPAIGN_CHANGES):
            done.add(call.verb.name)
            assert_in_bounds(play, call.line)
            prepared = codec.prepared(play.party, call.line)
            assert decode(codec.encode(prepared), call.line) == prepared
            seen = msgspec.json.encode(players_view(play, play.lines)).decode()
            assert not [heading for heading in headings if heading in seen], call.line
            call.port.random = None
            again = attempt(before, call)
            assert (again.party, again.lines) == (play.party, play.lines), call.line
    assert done >= {"go", "meet", "take", "note", "wait"}


@each_game
@each_way
def test_limits_are_passed_only_when_overruled(game, person):
    among = verbs(buy=3, gain=2, give=3, kit=1, pay=1, earn=1, sell=1, slot=3, cast=2, sleep=1)
    for sequence in sequences(game, person, 2, 80, among):
        for before, call, play in sequence:
            if any(line.text.startswith("Overruled") for line in play.lines):
                continue
            rules = play.game
            for old, new in zip(before.characters, play.party.characters, strict=True):
                burden = rules.burden(new)
                if burden.limit is not None:
                    assert burden.load <= max(burden.limit, rules.burden(old).load), call.line
                assert new.copper >= min(0, old.copper), call.line
                rows = (
                    casting.slots(rules, new),
                    casting.slots(rules, old),
                    casting.max_slots(rules, new),
                )
                for now, had, most in zip(*map(casting.summed, rows), strict=True):
                    assert now <= max(had, most), call.line


def holdings(party):
    held = Counter(copper=sum(character.copper for character in party.characters))
    for character in party.characters:
        for item in character.items:
            held[item.id or item.name.partition(" (")[0].lower(), item.plus] += item.count
    return held


@each_game
@each_way
def test_giving_conserves_money_and_items(game, person):
    gifts = 0
    among = verbs(give=8, gain=1, buy=1, use=1, light=1, equip=1, wait=1)
    for sequence in sequences(game, person, 3, 80, among):
        for before, call, play in sequence:
            if call.verb.name == "give":
                gifts += 1
                assert holdings(play.party) == holdings(before), call.line
    assert gifts > 40


def fighting(party):
    play = play_of(party)
    return set(play.standing(order.everyone(play)))


@each_game
@each_way
def test_everyone_standing_gets_one_go_a_round(game, person):
    rounds = 0
    among = verbs(
        next=30, damage=3, heal=3, attack=3, cast=3, order=5, bench=5, remove=1, foe=1, copy=1,
        swarm=1, split=1, morale=1, house=1,
    )  # fmt: skip
    for sequence in sequences(game, person, 6, 150, among):
        gone, throughout = [adventure(game).fight.turn], set()
        for before, call, play in sequence:
            old, new = before.fight, play.fight
            throughout &= fighting(play.party)
            gone = [name for name in gone if name in play.creatures]
            if call.verb.name == "order" and new.turn != old.turn:
                gone.remove(old.turn)  # they let the other go first
            # Idle foes may be passed over unannounced. The log names every other go.
            states = (play_of(before), play) if call.verb.name == "next" else ()
            idle = {n for state in states for n in state.foe_names if fights.is_idle(state, n)}
            throughout -= idle
            told = [line.text for line in play.lines]
            goes = [text.removesuffix("'s go") for text in told if text.endswith("'s go")]
            if new.round != old.round:
                late = told[: told.index(f"Round {new.round}")]
                gone += [name for name in goes if f"{name}'s go" in late]
                goes = goes[sum(text.endswith("'s go") for text in late) :]
                assert throughout <= set(gone), call.line
                gone, throughout, rounds = [], fighting(play.party) - idle, rounds + 1
            if new.turn != old.turn and new.turn and new.turn not in goes:
                goes.append(new.turn)
            assert not set(goes) & set(gone), call.line
            gone += goes
    assert rounds > 10


@each_game
def test_the_same_seed_gives_the_same_adventure(game):
    def played():
        return [play.lines for *_, play in steps(Random(1), adventure(game), 60, person=False)]

    assert played() == played()


@each_game
@pytest.mark.parametrize("verb", CHANGES, ids=lambda verb: verb.name)
def test_a_bare_verb_on_an_empty_party_is_done_or_refused_with_a_reason(game, verb):
    try:
        play = attempt(Table(game).party, read_line(verb.name, VERBS))
    except Refused as refusal:
        assert str(refusal).strip()
    else:
        assert Codec().prepared(play.party, verb.name) == play.party


def line_up():
    table = Table().do(*(f"new {name} --class warrior --hp 9 --bare" for name in "ABC"))
    return table.do("foe ogre", "fight --dice 1,1,1")


def goes(table, count):
    return [table.do("next").party.fight.turn for _ in range(count)]


def test_coming_back_from_the_bench_gives_no_second_go():
    table = line_up().do("next", "bench A", "bench A")
    assert goes(table, 3) == ["C", "Ogre", "A"]
    assert table.party.fight.round == 2


def test_a_newcomer_does_not_slip_in_ahead_of_a_late_ally():
    table = line_up().do("foe goblin --ally")
    assert goes(table, 4)[-1] == "Goblin"
    assert goes(table.do("new D --bare"), 2) == ["D", "A"]


def test_changing_the_order_gives_no_second_try_at_shaking_off_paralysis():
    table = line_up().do("foe ghoul", "attack ghoul B --dice 19,1,19,1,19,1,20", "next --dice 20")
    assert table.party.fight.turn == "B"
    assert "B's go has begun" in table.refuses("order B --later")


@pytest.mark.parametrize("change", [["swarm goblin"], ["swarm goblin", "split swarm 1"]])
def test_a_swarm_forming_or_splitting_on_its_go_skips_nobody(change):
    table = Table().do("new A --class thief --bare", "foe 9 goblin", "foe ogre", "fight --dice 20")
    assert goes(table.do(*change), 2) == ["Ogre", "A"]
