"""Plain characters for tests of The Green Hack: every stat 10, so MEL and RAN 13 and AC 7."""

from tests.table import Table

NAMES = {"warrior": "Brann", "thief": "Pim", "cleric": "Odo", "conjurer": "Ysolde"}
EVERY_CLASS = list(NAMES)


def new(class_, level=1, *spells, stats="10,10,10,10,10,10", hp=100, name=""):
    known = "".join(f" --spell {spell}" for spell in spells)
    return (
        f"new {name or NAMES[class_]} --class {class_} --level {level} --stats {stats} "
        f"--hp {hp} --gold 1000 --bare{known}"
    )


def table(*lines):
    return Table().do(*lines)


def fork(t):
    """The same party, to try something else on."""
    return Table(party=t.party)


def lost(t, name):
    return t[name]["max_hp"] - t[name]["hp"]


def wield(name, item):
    return f"gain {name} {item}", f"equip {name} {item} --yes"


def dice(*numbers):
    return "--dice " + ",".join(map(str, numbers))


def rolls_asked(t, line, *answers):
    """The dice that someone with real ones is asked for, given these answers."""
    t.do(line, answers=list(map(str, answers)), real_dice=True)
    return [q.text.rpartition("roll ")[2] for q in t.questions if q.kind == "roll"]
