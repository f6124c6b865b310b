import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.text import (
    clean,
    clean_lines,
    fold,
    listed,
    mid_sentence,
    percent,
    plain,
    plural,
    quoted,
    slug,
    unaccented,
)


def test_cleaning_drops_what_a_terminal_would_obey():
    assert clean("\ufeff Br\x1bann\x07\t the\r\nBold\u202e\x9b\ud800 ") == "Brann the Bold"
    assert clean_lines("one\r\ntwo\x00\n") == "one\ntwo"


@pytest.mark.parametrize(
    "name", ["Þóra", "李小龍", "مريم", "🧙\u200d♀️", "[cursed]", "a/b\\c", "CON"]
)
def test_cleaning_keeps_any_script(name):
    assert clean(name) == name


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters()))
def test_clean_text_has_no_controls_and_stays_put(text):
    cleaned = clean(text)
    assert not {unicodedata.category(letter) for letter in cleaned} & {"Cc", "Cs"}
    assert clean(cleaned) == cleaned


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("50’ Rope", "50' rope"),
        ("Zoe\u0308", "ZOË"),
        ("Straße", "STRASSE"),
        ("Two\u2011Handed\xa0Sword", "two-handed sword"),
    ],
)
def test_spellings_of_one_name_fold_alike(one, other):
    assert fold(one) == fold(other)


def test_accents_tell_names_apart_until_dropped():
    assert fold("Zoë") != fold("Zoe")
    assert unaccented("Zoë") == "zoe"


def test_plain_signs_keep_their_places():
    assert plain("2 × Claw 1–3, 12”") == '2 x Claw 1-3, 12"'


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Thieves’ Tools", "thieves-tools"), ("../Éowyn?", "eowyn"), ("李", "李"), ("🎲", "")],
)
def test_slugs(text, expected):
    assert slug(text) == expected


def test_quoting_is_safe_and_short():
    assert quoted("a\x1b\nb") == '"a b"'
    assert quoted("x" * 1000) == f'"{"x" * 59}…"'


def test_lists():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed("abcde", "or", most=3) == "a, b or 3 more"


def test_plurals():
    assert [plural(n, "round") for n in range(3)] == ["0 rounds", "1 round", "2 rounds"]


def test_a_percentage_is_certain_only_when_the_chance_is():
    assert [percent(p) for p in (0, 0.001, 0.55, 0.999, 1)] == ["0%", "<1%", "55%", ">99%", "100%"]


def test_only_an_article_loses_its_capital_in_mid_sentence():
    phrases = ["A ghoul", "An Orb of Zot", "Anwen", "Grask the Red", ""]
    wanted = ["a ghoul", "an Orb of Zot", "Anwen", "Grask the Red", ""]
    assert list(map(mid_sentence, phrases)) == wanted
