"""The order of a fight: before the foes, the foes as they were added, and after."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine.game import Play


def bands(play: Play) -> tuple[list[str], list[str]]:
    """The party's side, before and after. Latecomers go last, or with their side."""
    side = play.active + play.followers
    fight = play.fight
    if fight is None:
        return [], side
    present = set(side)
    before = [name for name in fight.before if name in present]
    after = [name for name in fight.after if name in present]
    if len(before) + len(after) < len(side):
        placed = {*before, *after}
        band = before if play.game.side_initiative and fight.before else after
        # Those who were dead before this fight have no place in it.
        band += [n for n in side if n not in placed and (not play[n].dead or n == fight.turn)]
    return before, after


def place_latecomers(play: Play) -> None:
    """Write them in, so that nobody who comes later still can get ahead of them."""
    assert play.fight
    placed = {*play.fight.before, *play.fight.after}
    before, after = ([name for name in band if name not in placed] for band in bands(play))
    play.change_fight(before=(*play.fight.before, *before), after=(*play.fight.after, *after))


def join_band(play: Play, newcomers: Sequence[str], leader: str) -> None:
    """Summoned creatures act in the band of whoever called them."""
    if play.fight and leader in play.fight.before:
        play.change_fight(before=(*play.fight.before, *newcomers))


def everyone(play: Play) -> list[str]:
    placed = play.fight and (play.fight.before, play.fight.after)
    line = play.orders.get(placed)
    if line is None:
        before, after = bands(play)
        line = play.orders[placed] = before + play.foe_names + after
    return line


def has_gone(play: Play, name: str) -> bool:
    """Whether their go has come, in this round."""
    if not play.fight or not play.fight.turn:
        return False
    order = everyone(play)
    return name in order[: order.index(play.fight.turn) + 1]


def swings_in_go(play: Play, name: str) -> int:
    """A monster's whole routine counts as one."""
    return play.game.swings(play, name) if name in play.roster else 1


def swings_made(play: Play, name: str) -> int:
    """Of the go that they have now, or are about to get."""
    fight = play.fight
    if not fight:
        return 0
    return fight.swings if fight.turn == name else fight.acted_early.count(name)


def has_acted(play: Play, name: str) -> bool:
    """Whether they have used up the go that they have now, or are about to get."""
    made = swings_made(play, name)
    return made > 0 and made >= swings_in_go(play, name)


def _may_go_early(play: Play, name: str, turn: str) -> bool:
    """A band decides its own order."""
    same_band = any(name in band and turn in band for band in bands(play))
    return same_band and not (has_gone(play, name) or has_acted(play, name))


def warn_out_of_turn(play: Play, name: str) -> None:
    """A player is asked once. The GM, who runs the order, is only told."""
    turn = play.fight and play.fight.turn
    if play.by != name or not turn or turn == name or _may_go_early(play, name, turn):
        return
    # With one roll for the whole side, its members go in any order.
    if play.game.side_initiative and not play.is_hostile(turn):
        return
    port = play.port
    # If the go has passed while they were rolling, it is too late to ask.
    if port.attended and not (port.party_changed and port.dice_so_far()):
        port.confirm(f"It is not {name}'s go.", name)
    play.tell_gm(f"{name} acts out of turn", "warn")


def use_swing(play: Play, name: str) -> None:
    fight = play.fight
    if fight and fight.turn == name:
        play.fight = replace(fight, swings=fight.swings + 1)
    else:
        _count_early(play, name, 1)


def use_go(play: Play, name: str) -> None:
    """Count a spell, special or routine as their go: this one, or the one that their side is
    about to give them, since a GM runs the foes in any order.
    """
    fight = play.fight
    if not fight or not fight.turn:
        return
    warn_out_of_turn(play, name)
    if fight.turn == name:
        play.change_fight(swings=max(fight.swings + 1, swings_in_go(play, name)))
    else:
        _count_early(play, name, swings_in_go(play, name))


def _count_early(play: Play, name: str, swings: int) -> None:
    fight = play.fight
    if not fight or not fight.turn or play.is_hostile(name) != play.is_hostile(fight.turn):
        return
    if not has_gone(play, name):
        left = swings_in_go(play, name) - swings_made(play, name)
        play.change_fight(acted_early=fight.acted_early + (name,) * min(swings, left))
