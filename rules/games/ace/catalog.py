"""The verbs that only this game has. Importing this loads no rules."""

from rules.verbs.params import (
    WHO_OR_ALL,
)
from rules.verbs.verb import Verb, grouped, need

# fmt: off
VERBS = grouped(
    "Characters",
    Verb("xp", "rules.games.ace.verbs:xp", "Award XP: to one character, or shared by the party.", "xp party 2000",
         (WHO_OR_ALL, need("amount", "number", "XP for {}"))),
)
