"""Marking supplies down by hand, and lighting them."""

import pytest

from tests.rules.games.ace.heroes import hero


def state(t):
    kael = t.party.characters[0]
    return any(item.lit for item in kael.items), kael.in_the_dark


def test_marking_down_the_last_oil_puts_the_lantern_out_until_it_is_lit_again():
    t = hero().do("gain Kael lantern", "gain Kael oil", "light Kael", "use Kael oil --spend")
    assert state(t) == (False, True)
    assert state(t.do("gain Kael oil", "light Kael")) == (True, False)


@pytest.mark.parametrize("is_lit", [False, True])
def test_marking_down_anything_else_leaves_the_light_as_it_was(is_lit):
    t = hero().do("gain Kael torch", "gain Kael rations", *["light Kael"] * is_lit)
    assert state(t.do("use Kael rations --spend")) == (is_lit, False)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("light Kael", "already burning"),
        ("light Kael rope", "not a light"),
        ("douse Kael rope", "no such light"),
    ],
)
def test_only_a_light_is_lit_or_put_out(line, why):
    assert why in hero().do("gain Kael torch", "gain Kael rope", "light Kael").refuses(line)


def test_a_lantern_with_no_oil_is_passed_over_for_a_torch():
    t = hero().do("gain Kael lantern", "gain Kael torch", "light Kael")
    assert [item.id for item in t.party.characters[0].items if item.lit] == ["torch"]
