import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base import limits
from rules.base.errors import Ambiguous, Malformed
from rules.base.quantities import (
    day_and_time,
    gp,
    read_money,
    read_number,
    read_numbers,
    read_span,
    span,
)


@pytest.mark.parametrize(
    ("text", "number"), [("5", 5), ("+5", 5), ("- 5", -5), ("−5", -5), (" 007\n", 7)]
)
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["", "five", "1.5", "1e3", "1_000", "²", "1000000001", "9" * 5000])
def test_not_numbers(text):
    with pytest.raises(Malformed):
        read_number(text)


def test_a_refusal_suggests_a_number_that_would_work():
    with pytest.raises(Malformed, match="from 1 to 20"):
        read_number("21", 1, 20)
    with pytest.raises(Malformed, match=r"such as 2\."):
        read_number("both", 1, 2)


@pytest.mark.parametrize("read", [read_number, read_money, lambda text: read_span(text, 60)])
def test_a_comma_is_ambiguous(read):
    with pytest.raises(Ambiguous, match=r'"125" or "1\.25"'):
        read("1,25")


@pytest.mark.parametrize("text", ["14,5", "14 5", " 14, 5; "])
def test_lists(text):
    assert read_numbers(text) == (14, 5)


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        ("12", 1200),
        ("12.5", 1250),
        ("12.5gp", 1250),
        ("+12.50 GP", 1250),
        (".5", 50),
        ("0.29", 29),
        ("3 gp 5 sp", 350),
        ("3g5s2c", 352),
        ("40 coins", 4000),
        ("1000000000", limits.COPPER),
    ],
)
def test_money(text, copper):
    assert read_money(text) == copper


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "not money"),
        ("-5", "not money"),
        ("5 groats", "not money"),
        ("3gp 5", "not money"),
        ("0.005", "splits a copper"),
        ("1.5cp", "splits a copper"),
        ("1000000000gp 1cp", "Sums stop"),
    ],
)
def test_not_money(text, why):
    with pytest.raises(Malformed, match=why):
        read_money(text)


def test_money_is_written_in_gold():
    assert [gp(n) for n in (0, 5, 1250, 10000, -50)] == [
        "0 gp",
        "0.05 gp",
        "12.5 gp",
        "100 gp",
        "-0.5 gp",
    ]


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, limits.COPPER))
def test_written_money_reads_back(copper):
    assert read_money(gp(copper)) == copper


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("3 turns", 1800),
        ("3", 1800),
        ("2 Rounds", 20),
        ("2 rds", 20),
        ("20m", 1200),
        ("an hour", 3600),
        ("day", 86400),
        ("1d", 86400),
        ("1d4 rounds", 25),
        ("L x 10 minutes", 1800),
        ("10 yrs", 3650 * 86400),
        ("6h 30m", 23400),
        ("6h30m", 23400),
        ("1d 2h", 93600),
        ("1d2h", 5400),
        ("49m 50s", 2990),
        ("1 Hour and 2 turns", 4800),
        ("1.5 hours", 5400),
        (".5 days", 43200),
    ],
)
def test_spans(text, seconds):
    amount, unit = read_span(text, round_seconds=10, level=3)
    assert amount.average * unit == seconds


@pytest.mark.parametrize(
    "text", ["", " ", "3 fortnights", "some turns", "1h 2 cats", "until 08:00"]
)
def test_not_spans(text):
    with pytest.raises(Malformed):
        read_span(text, 60)


@pytest.mark.parametrize(
    ("seconds", "round_seconds", "text"),
    [
        (0, 0, "0m"),
        (2400, 0, "40m"),
        (93_660, 0, "1d 2h"),
        (60, 60, "1 round"),
        (30, 10, "3 rounds"),
        (600, 10, "10m"),
    ],
)
def test_written_spans(seconds, round_seconds, text):
    assert span(seconds, round_seconds) == text


def test_days_turn_at_midnight():
    assert day_and_time(86_399) == "Day 1 23:59"
    assert day_and_time(86_400) == "Day 2 00:00"


@pytest.mark.parametrize(
    ("words", "copper"),
    [
        ("gp g gold coins coin", 100),
        ("sp s silver", 10),
        ("cp c copper", 1),
        ("ep electrum", 50),
        ("pp platinum", 500),
    ],
)
def test_every_name_of_a_coin(words, copper):
    assert {read_money(f"2 {word}") for word in words.split()} == {2 * copper}


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("seconds secs", 1),
        ("segments", 6),
        ("minutes mins", 60),
        ("turns", 600),
        ("hours hrs", 3600),
        ("days", 86_400),
        ("weeks wks", 7 * 86_400),
        ("months", 30 * 86_400),
        ("years yrs", 365 * 86_400),
    ],
)
def test_every_name_of_a_span(words, seconds):
    assert {read_span(f"2 {word}", 10)[1] for word in words.split()} == {seconds}


def test_both_ends_of_a_range_are_allowed():
    assert [read_number(text, 2, 12) for text in ("2", "12")] == [2, 12]


def test_a_span_with_no_unit_is_in_turns():
    amount, seconds = read_span("3", 60)
    assert (amount.total(()), seconds) == (3, 600)


def test_part_of_a_round_and_whole_years_are_written_exactly():
    assert span(90, round_seconds=60) == "1m 30s"
    assert span(366 * 24 * 60 * 60) == "1y 1d"
