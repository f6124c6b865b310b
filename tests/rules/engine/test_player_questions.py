import re
from contextlib import suppress
from random import Random

import msgspec
import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.reports import Option
from rules.engine import replies
from rules.engine.player_questions import for_players, tactful
from rules.engine.port import Asked, Question
from rules.mechanics.characters import fields
from rules.verbs.call import read_line
from tests.meeting import ace, green
from tests.random_play import LONG, VERBS, adventure, answer, attempt, command
from tests.rules.views.test_players import BUSY, planted, tells_a_secret

GREEN, ACE = "green-hack", "ace"


def after(party, *lines):
    for line in lines:
        party = attempt(party, read_line(line, VERBS)).party
    return party


def attended(line, asks_of=(), by="", real_dice=False):
    call = read_line(line, VERBS, attended=True, real_dice=real_dice, by=by)
    call.port.asks_of, call.port.dice_of = asks_of, by or None
    return call


def asking(party, call):
    with pytest.raises(Asked) as caught:
        attempt(party, call)
    return caught.value


def questions(party, call, *typed):
    """All that it asks. After `typed`, the app rolls and the first option is taken."""
    found, typed = [], list(typed)
    while True:
        try:
            attempt(party, call)
            return found
        except Asked as asked:
            found.append(question := asked.question)
            if question.options:
                call.port.answer(question.options[0].value)
            else:
                call.port.answer(not question.read or question.read(typed.pop(0) if typed else ""))


@pytest.mark.parametrize(
    ("game", "line", "typed", "whose"),
    [
        (GREEN, "attack Brann", ["11", "1"], ["Brann"] * 3),
        (GREEN, "attack goblin 1 Ysolde", ["19", "1"], ["Ysolde", "", "Brann"]),
        (GREEN, "test party DEX", [], ["Brann", "Odo", "Pim", "Ysolde"]),
        (GREEN, "fight --yes", [], ["Brann", "Odo", "Pim", "Ysolde"]),
        (GREEN, "use Pim rations", [], ["Pim"]),
        (GREEN, "level Odo", [], ["Odo"]),
        (GREEN, "cast Odo cure light wounds", [], ["Odo", "Odo"]),
        (GREEN, "banish Odo", ["10"], ["Odo", "Odo"]),
        (GREEN, "morale goblin", [], [""]),
        (GREEN, "reaction", ["4"], [""]),
        (GREEN, "damage Brann d6", [], [""]),
        (ACE, "attack Durn goblin 1", ["20"], ["Durn", "Durn"]),
        (ACE, "attack goblin 1 Durn", ["20"], ["", ""]),
        (ACE, "test Tobb LUCK", [], ["Tobb"]),
        (ACE, "level Aldith --yes", [], ["Aldith", "Aldith"]),
        (ACE, "fight --yes", ["6", "1"], ["Tobb", ""]),
    ],
)
def test_each_question_says_whose_it_is(game, line, typed, whose):
    asked = questions(adventure(game), attended(line, real_dice=True), *typed)
    assert [question.who for question in asked] == whose


def test_out_of_action_is_rolled_by_the_fallen():
    party = after(adventure(GREEN), "damage Pim 20")
    asked = questions(party, attended("recover Pim --yes", {"Pim"}), "1")
    assert [question.who for question in asked] == ["Pim", "Pim"]


def test_only_the_players_own_rolls_are_asked_for_on_their_call():
    call = attended("contest Brann Odo STR", {"Odo"}, by="Brann", real_dice=True)
    assert [question.who for question in questions(adventure(GREEN), call)] == ["Brann"]


def test_a_roll_can_be_passed_and_taken_back_while_it_is_out():
    party, call = adventure(GREEN), attended("attack goblins Ysolde", {"Ysolde"})
    assert asking(party, call).for_players.text == (
        "Ysolde defends against 3 blows, from Goblin: roll 3 x d20"
    )
    call.port.asks_of, call.port.real_dice = (), True
    call.port.answer(asking(party, call).question.read("2 3 4"))
    call.port.real_dice = False
    log = " ".join(line.text for line in attempt(party, call).lines)
    assert re.findall(r"\[(\d+)\]", log) == ["2", "3", "4"]


def test_each_who_could_stop_a_blow_is_asked_apart_once_one_has_a_phone():
    party = after(adventure(GREEN), "copy Brann Hild")
    call = attended("attack goblin 1 Brann --dice 19,3")
    assert asking(party, call).for_players is None
    call.port.asks_of = {"Hild"}
    asked = questions(party, call)
    assert [(q.who, q.options[1].label) for q in asked] == [
        ("Brann", "Sunder the Large Shield"),
        ("Hild", "Hild interposes"),
    ]


def test_a_player_is_not_given_the_die_of_a_friend_who_fell():
    party = after(adventure(GREEN), "set Pim hp 1", "bench Brann", "bench Odo", "turn ghoul 1")
    for seed in range(10):
        call = attended(f"onslaught --seed {seed}", {"Pim", "Ysolde"})
        while True:
            try:
                play = attempt(party, call)
                break
            except Asked as asked:
                q = asked.question
                count = int((re.findall(r"(\d+) x d20", q.text) or [q.text.count("d20")])[0])
                call.port.answer([19 if q.who == "Pim" else 2] * count if count else None)
        theirs = [line.text for line in play.lines if line.text.startswith("Ysolde defends")]
        assert all("[2]" in text for text in theirs)


def test_targets_are_offered_as_the_players_know_them():
    party = after(adventure(GREEN), "hide ghoul 1", "hide ghoul 2 --as Beggar")
    options = asking(party, attended("attack Brann", by="Brann")).for_players.options
    assert [(o.label, o.value) for o in options[:2]] == [
        ("Beggar", "Ghoul 2"),
        ("Goblin 1", "Goblin 1"),
    ]
    assert re.fullmatch(r"hits 2-\d+ \d+%", options[0].detail)


def test_a_hidden_foe_is_not_counted_among_its_kind():
    party = after(adventure(GREEN), "hide goblin 3")
    text = asking(party, attended("attack goblins Pim", {"Pim"})).for_players.text
    assert text.startswith("Pim defends against 3 blows, from Goblin and something unseen: roll")


@pytest.mark.parametrize("game", GAMES)
def test_no_question_of_random_play_shows_a_player_a_marker(game):
    start, fit = planted(game).party, 0
    verbs = BUSY + [verb for verb in VERBS if verb.name in ("set", "item")]
    for seed in range(8 * LONG):
        random, party = Random(f"{game} {seed}"), start
        for _ in range(70):
            line, names = command(random, party, verbs, whole=False), party.characters
            by = random.choice(names).name if names and random.random() < 0.4 else ""
            with suppress(Refused):
                call = attended(line.replace("--yes", ""), by=by, real_dice=random.random() < 0.5)
                call.line = line
                if tells_a_secret(call):
                    continue
                play, count = _played(random, party, call)
                fit += count
                party = party if call.verb.name in ("set", "item") else play.party
    assert fit > 80


def _played(random, party, call):
    count = 0
    while True:
        call.port.asks_of = {c.name for c in party.characters if random.random() < 0.7}
        try:
            return attempt(party, call), count
        except Asked as asked:
            question, theirs = asked.question, asked.for_players
        if question.kind == "roll":
            assert call.by in ("", question.who), call.line
        if theirs:
            count += 1
            shown = msgspec.json.encode(replies.shown(theirs)).decode()
            assert not re.search(r"(?i)marker|79\d\d", shown), call.line
            assert all(o.value in [mine.value for mine in question.options] for o in theirs.options)
        call.port.answer(answer(random, question))


def disguised():
    foes = ("foe bugbear", "rename bugbear Grak", "foe ogre", "foe ghoul", "fight")
    return green(*foes, "hide Grak --as Beggar", "hide ghoul").play


def test_a_question_names_no_foe_by_its_own_name_or_its_kinds():
    said = tactful(disguised(), "Ghoul, Grak, Bugbear and Ogre")
    assert said == "Something unseen, Beggar, Beggar and Ogre"


def test_a_player_is_offered_only_what_they_can_see_and_no_foes_numbers():
    values = ("Ogre", "Ghoul", ["Ogre", "Ghoul"], "Brann")
    options = [Option(f"No. {n}", value, "9 HP", dim=True) for n, value in enumerate(values)]
    secrets = {"text": "Ghoul", "purpose": "Ghoul", "topic": "Ghoul", "players": ("Whom?", "")}
    question = Question("several", options=options, most=4, chosen=values[:2], who="Odo", **secrets)
    kept = [Option("No. 0", "Ogre", dim=True), Option("No. 3", "Brann", "9 HP", dim=True)]
    theirs = Question("several", "Whom?", kept, most=2, chosen=("Ogre",), who="Odo")
    assert for_players(disguised(), question) == theirs


@pytest.mark.parametrize(
    ("question", "is_theirs"),
    [
        (Question("confirm", "Sure?"), False),
        (Question("choose", "Whom?", [Option("Ghoul", "Ghoul")], who="Odo"), False),
        (Question("choose", "Whom?", [Option("Ghoul", "Ghoul")], read=str, who="Odo"), True),
    ],
)
def test_a_question_with_nothing_for_a_player_to_answer_is_the_gms(question, is_theirs):
    assert bool(for_players(disguised(), question)) == is_theirs


def offered(party, line, *answers):
    """What a player is asked on their phone, after these answers."""
    call = attended(line, {"Brann", "Durn"})
    for said in answers:
        asking(party, call)
        call.port.answer(said)
    return asking(party, call).for_players


@pytest.mark.parametrize(
    ("line", "own_need"),
    [
        ("test Durn LUCK", "needs 18+ 15%"),
        ("test Durn LUCK --against poison", "needs 18+ 15%"),
        ("attack Durn goblin --bonus 2", "needs the foe's AC, once tgh has added your +2"),
    ],
)
def test_a_players_own_need_has_no_foes_number_in_it(line, own_need):
    assert offered(ace("foe goblin", "fight").party, line).own_need == own_need


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("attack ogre Odo --dice 15,3", ["Let it land", "Brann interposes"]),
        (
            "attack goblins Odo --dice 15,3,5",
            ["Let them land", "Interpose: 3 to Odo from Beggar 1"],
        ),
    ],
)
def test_a_player_who_could_stop_a_blow_cannot_hush_the_table_or_see_through_a_disguise(
    line, labels
):
    t = green("foe ogre", "foe 2 goblin", "fight", "hide goblins --as Beggar")
    assert [option.label for option in offered(t.party, line).options] == labels


def test_a_player_is_not_told_that_a_foe_has_an_immunity():
    play = green("foe wight").play
    ways = Question("choose", "How?", play.game.ways_to_attack(play, "Brann", "Wight"), who="Brann")
    assert len(for_players(play, ways).options) == len(ways.options) - 1 == 3


def test_a_player_is_offered_their_own_fields_but_not_the_gms_note():
    play = green().play
    question = Question("choose", "Which?", fields.options(play, "Brann"), who="Brann")
    labels = {option.label for option in for_players(play, question).options}
    assert {option.label for option in question.options} - labels == {"secret"}


def test_a_caster_sees_a_friends_hp_and_neither_a_foes_hp_nor_its_need():
    party = ace("foe goblin", "fight").party
    options = asking(party, attended("cast Sael fireball", by="Sael")).for_players.options
    details = {option.label: option.detail for option in options}
    assert (details["Goblin"], details["Durn"]) == ("", "100/100  needs 18+ 15%")


@pytest.mark.parametrize(
    ("house", "line", "told"),
    [
        ("", "fight", "needs 1-10 50%"),
        ("", "test Brann STR --adv", "needs 1-10 75%\nWith Advantage: the better die counts"),
        ("", "test Brann STR --dis", "needs 1-10 25%\nWith Disadvantage: the worse die counts"),
        (
            "low-die-advantage",
            "test Brann STR --dis",
            "needs 1-10 25%\nWith Disadvantage: the higher die counts",
        ),
        ("", "test Brann STR --hd 1", "needs 10 or under, and at least the foe's HD"),
        ("", "test Brann STR --hd 12", "needs 10 or under, and at least the foe's HD"),
        ("beat-hd", "test Brann STR --hd 4", "needs 10 or under, and over the foe's HD"),
    ],
)
def test_a_player_is_told_what_they_need_and_which_die_counts(house, line, told):
    t = green("foe ogre")
    party = msgspec.structs.replace(t.party, house=(house,) * bool(house))
    assert offered(party, line).own_need == told


def test_a_volley_asks_a_player_of_their_shield_and_of_their_friends_apart():
    t = green("gain Brann small shield", "equip Brann small shield", "foe 12 goblin")
    t.do("fight --dice 20,20,20")
    call, asked = attended("onslaught --seed 1", {"Brann"}), []
    for question in questions(t.party, call):
        if question.kind == "choose":
            asked.append([option.label.split(":")[0] for option in question.options[1:-1]])
    assert asked == [["Sunder"], ["Interpose", "Interpose"]]
