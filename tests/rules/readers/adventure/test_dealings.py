"""What is only spoken of is no treasure."""

import pytest

from tests.rules.readers.adventure.reading import room


@pytest.mark.parametrize(
    "text",
    [
        "Reeve Maud offers 100 gp for the return of the bell.",
        "She is offering the party up to 100 gp.",
        "He will pay 50 gp now, and 50 gp when it is done.",
        "The miller promises them a ruby (250 gp) and a **potion of healing**.",
        "He rewards the party with 2d6 x 10 gp.",
        "She will give them fifty gold pieces.",
        "**Reward:** 200 gp",
        "- Reward: 200 gp and a ring worth 50 gp",
        "There is a reward of 100 gp.",
        "There is a 50 gp bounty on the ogre.",
        "They would rather talk than fight, and will leave for 10 gp.",
        "The bounty on each goblin is 5 gp.",
        "They will let the party by for 10 gp.",
        "The ferryman charges each passenger 2 sp.",
        "The toll is 1 gp. The ransom is 500 gp. The fee for entry is 2 gp.",
        "Garrow owes the guild 300 gp. His son is 40 gp in debt.",
        "The troll demands a toll of 10 gp, and wants 5 gp more for mules.",
        "She sells a potion of healing (50 gp).",
        "The smith buys wolf pelts for 3 gp. Rope can be bought at 1 gp.",
        "A guide can be hired for 5 gp, or 1 gp per day.",
        "100 gp is offered for news of her.",
        "For sale: a **scroll of sleep**, 100 gp",
    ],
)
def test_a_price_fee_debt_or_reward_is_no_treasure(text):
    assert list(room(text).treasure) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("An offering of 20 gp lies on the altar.", ["20 gp"]),
        ("The offering bowl holds 20 gp.", ["20 gp"]),
        ("The pay chest contains 300 gp.", ["300 gp"]),
        ("He offers 100 gp, but has only 12 gp.", ["12 gp"]),
        ("She offers 100 gp. Under the floor are 40 gp.", ["40 gp"]),
        ("The ransom of 500 gp lies in a chest.", ["500 gp"]),
        ("He offers the 30 gp in his purse.", ["30 gp"]),
        ("The ogre charges anyone who touches his 200 gp.", ["200 gp"]),
        ("The altar, where the cult pays homage, is heaped with 300 gp.", ["300 gp"]),
        ("In it are a rod with 5 charges and 20 gp.", ["20 gp"]),
        ("A fine silver ring worth 50 gp.", ["A fine silver ring worth 50 gp"]),
        ("The goblins want to fight a lot, and guard 60 gp.", ["60 gp"]),
    ],
)
def test_what_lies_there_still_is(text, expected):
    assert [mark.text for mark in room(text).treasure] == expected
