"""Several named at once: foes by their plural, as in `damage goblins 3`, or the whole party."""

import re
from collections.abc import Sequence

from rules.base import names
from rules.base.errors import Ambiguous, Refused
from rules.base.reports import Option
from rules.base.text import fold, unaccented
from rules.engine.game import Play
from rules.mechanics.creatures import conditions, order
from rules.model.party import Foe


class Group(str):
    """Foes named by their plural. Where only one is wanted, it stands for the first who is up."""

    members: Sequence[str]
    standing: Sequence[str]
    kind: str

    @classmethod
    def of(cls, play: Play, members: Sequence[str]) -> "Group":
        standing = play.standing(members) or members
        group = cls(standing[0])
        group.members, group.standing = members, standing
        kinds = {play.foe(name).kind for name in members}
        group.kind = kinds.pop() if len(kinds) == 1 else "foe"
        return group

    @property
    def label(self) -> str:
        return f"{len(self.standing)} x {self.kind}"


class WholeParty(Group):
    """The living characters who are not on the bench, and the living hirelings."""

    @property
    def label(self) -> str:
        return "the party"

    @classmethod
    def of(cls, play: Play, members: Sequence[str]) -> "WholeParty":
        if not members:
            raise Refused("That fits nobody in the party just now.")
        party = cls(members[0])
        party.members = party.standing = members
        return party


def means_whole_party(play: Play, text: str) -> bool:
    """Unless it is how someone's name starts. With foes listed, `all` might mean them."""
    said = fold(text)
    if said not in ("party", "the party", "all", "everyone", "everybody"):
        return False
    if any(fold(name).startswith(said) for name in play.creatures):
        return False
    if "party" not in said and play.any_standing(play.foe_names):
        raise Ambiguous(f'"{said}" could be either side. Say party, or foes.')
    return True


def party_members(play: Play) -> list[str]:
    return play.living + [name for name in play.hirelings if not play[name].dead]


def standing_in(who: str) -> Sequence[str]:
    return who.standing if isinstance(who, Group) else [who]


def one_of(play: Play, who: str) -> str:
    """Where one acts for a group: the one whose go it is, or else the first who still can."""
    names = standing_in(who)
    whose = play.fight.turn if play.fight else None
    if whose and whose in names and not order.has_acted(play, whose):
        return whose
    able = conditions.fighters(play, names) or names
    return next((name for name in able if not order.has_acted(play, name)), able[0])


def one_or_group(play: Play, text: str, among: Sequence[Option], what: str) -> str:
    """A creature's name, or a `Group`. A singular that could mean several is still refused."""
    if isinstance(text, Group) and all(map(play.is_hostile, text.members)):
        return Group.of(play, text.members)  # a screen's row for them
    if not any(fold(option.label).startswith(fold(text)) for option in among):
        kinds: dict[str, list[str]] = {}
        for option in among:
            if isinstance(foe := play.creatures.get(option.value), Foe):
                kinds.setdefault(foe.kind, []).append(foe.name)
        said = re.sub(r"^(all )?(the )?", "", unaccented(text))
        if said == "foes" and play.foe_names and "foe" not in map(fold, kinds):
            return Group.of(play, play.foe_names)
        groups = names.matches(said, [Option(kind, members) for kind, members in kinds.items()])
        plural = [group.value for group in groups if said not in unaccented(group.label)]
        if len(plural) == 1:
            return Group.of(play, plural[0]) if len(plural[0]) > 1 else str(plural[0][0])
    return str(names.find(text, among, what).value)
