"""Hit Dice as monster lists print them: `3`, `2+1`, `1-1`, `9-11`, `½`, `4**`."""

import re
from typing import Any

from rules.base import limits
from rules.base.errors import Malformed
from rules.base.quantities import read_number
from rules.base.text import fold, quoted

_HP_PER_DIE = 4.5
_HIT_DICE = re.compile(
    r"(?:hd ?)?(?:(?P<fraction>[½¼⅛]|1/[2-8]|0?\.(?:5|25)|< ?1|0)"
    r"|(?P<low>[0-9]+)(?:d8)?(?: ?(?P<sign>-|to) ?(?P<high>[0-9]+))?(?: ?\+ ?(?P<plus>[0-9]+))?)"
    r"(?: ?hd)?"
)


def read_hit_dice(text: str) -> dict[str, Any]:
    """The keys of a monster that say the same. Stars, which mark special powers, are dropped."""
    found = _HIT_DICE.fullmatch(fold(text[:200]).replace("*", "").strip())
    if found and found["fraction"]:
        return {"hd": 1, "hp": "d4"}
    if found:
        keys = {"hd": read_number(found["low"], 1, limits.DICE)}
        if found["plus"]:
            keys["hd_bonus"] = read_number(found["plus"], 0, limits.DICE)
        if not found["high"]:
            return keys
        second = read_number(found["high"], 0, limits.DICE)
        if second > keys["hd"]:
            return keys | {"hd_up_to": second}
        if found["sign"] == "-" and not found["plus"]:
            return keys | {"hd_bonus": -second}
    raise Malformed(f"{quoted(text)} is not Hit Dice. Try 3, 2+1, 1-1, 1/2 or 9-11.")


def hit_dice_for(hp: float) -> int:
    """How many d8s would roll this on average."""
    return min(max(round(hp / _HP_PER_DIE), 1), limits.DICE)
