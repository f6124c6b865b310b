"""The bonuses in a condition that someone names, as in `ring +1 AC` or `-2 to hit and damage`."""

import re

from rules.base.text import fold
from rules.model.vocabulary import STATS, Modifier

_STAT_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_CHANGED_BY = {
    "ac": ("AC",),
    "hit": ("attack",),
    "attack rolls": ("attack",),
    "damage": ("damage",),
    "saves": ("save", "LUCK"),
    "luck": ("LUCK",),
    **{stat.lower(): (stat,) for stat in STATS},
    **{name: (name[:3].upper(),) for name in _STAT_NAMES},
    **dict.fromkeys(("armour class", "armor class"), ("AC",)),
    **dict.fromkeys(("saving throws", "save"), ("save", "LUCK")),
    "bab": ("attack",),
    "dmg": ("damage",),
}
_ONE = rf"(?:{'|'.join(_CHANGED_BY)})\b"
_SEVERAL = rf"{_ONE}(?:(?:,|,? and|/) ?(?:to )?{_ONE})*"
_SIGNED = r"[-+][0-9]{1,2}"
_AFTER = re.compile(rf"(?<![\w+-])(?P<add>{_SIGNED}) (?:to |on )?(?P<what>{_SEVERAL})")
_BEFORE = re.compile(rf"\b(?P<what>{_SEVERAL}) ?(?P<add>{_SIGNED})(?![\w%])")
# Only the table can tell when such a bonus counts.
_AT_TIMES = re.compile(
    r"\b(?:vs|versus|against|if|when|while|unless|with|from|in|per|each|every|next)\b"
    r"|/ ?(?:round|turn)"
)


def read_bonuses(name: str) -> tuple[Modifier, ...]:
    """None, unless every signed number in it is plainly a bonus that always counts."""
    text = fold(name)
    for form in () if _AT_TIMES.search(text) else (_AFTER, _BEFORE):
        found = list(form.finditer(text))
        if len(found) == len(re.findall(_SIGNED, text)):
            return tuple(
                Modifier(_CHANGED_BY[word], int(each["add"]))
                for each in found
                for word in re.findall(_ONE, each["what"])
            )
    return ()
