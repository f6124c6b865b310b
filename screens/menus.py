"""The menus behind `.` and Enter: what applies, in words, each with its key."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules.base.reports import Option
from rules.base.text import capitalised
from rules.mechanics.gear import items, supplies
from rules.model.profile import gear_of
from rules.verbs.plurals import Group
from rules.views.lone_moves import moves
from rules.views.offers import actions_for
from screens.keys import ACTIONS, EVERYWHERE
from screens.state import AppState

Send = Callable[[str, Mapping[str, Any]], None]
_ONE_AT_A_TIME = ("rename", "set", "keep", "split")  # a group would be asked for each member
_KEYED = {a.verb: a.id for a in reversed(EVERYWHERE) if a.verb and "who" not in a.given}
_HOW = {"attack": {"how": True}, "defend": {"how": True}}
_KEYED |= {"light": "light", "douse": "light"}
_BUILDING = (("Plan the levels to come", "plan"), ("Compare with others", "compare"))


def _option(state: AppState, words: str, verb: str, send: Send, **given: Any) -> Option:
    """It can be found by the verb's name too."""
    id = _KEYED.get(verb, "")
    if f"{state.screen}-{id}" in ACTIONS:
        id = f"{state.screen}-{id}"
    key = state.keymap.shown(id) if id else ""
    if state.screen in ("shop", "spells", "rules") and key.isalpha():
        key = ""  # letters search there
    return Option(words, partial(send, verb, given), key, (verb, *state.verbs[verb].aliases))


def for_creature(state: AppState, who: str, send: Send, do: Send) -> list[Option]:
    actions = actions_for(state.play, who)
    if isinstance(who, Group):
        actions = [action for action in actions if action.verb not in _ONE_AT_A_TIME]
    options = [_option(state, o.label, o.verb, send) for o in actions]
    # After the two that are wanted most, what the status line offers them.
    offered = [offer for offer in state.offers() if offer.args.get("who", who) == who][:3]
    options[2:2] = [Option(capitalised(o.label), partial(do, o.verb, o.args)) for o in offered]
    if who in state.play.roster:
        options += [_option(state, words, verb, send) for words, verb in _BUILDING]
        at = next((n for n, o in enumerate(options) if "gain" in o.aliases), len(options) - 1)
        options.insert(at + 1, _option(state, ACTIONS["invent"].help, "invent", send))
    return options + _the_gms_word(state, who, do)


def _the_gms_word(state: AppState, who: str, do: Send) -> list[Option]:
    """What a GM looks for with the cursor on the party's side."""
    play, options = state.play, list[Option]()
    if play.is_hostile(who):
        return options
    if play.any_standing(play.foe_names) and all(o.verb != "morale" for o in state.offers()):
        options.append(Option("Check the foes' morale", partial(do, "morale", {}), "", ("morale",)))
    if len(play.living) > 1 and (xp := state.verbs.get("xp")) and xp.is_in(play.book.game):
        share = partial(do, "xp", {"who": "party"})
        options.append(Option("Share XP among the party", share, "", ("xp", "experience")))
    if not play[who].dead:
        kill = partial(do, "condition", {"who": who, "name": "dead"})
        options.append(Option("Mark as dead", kill, "", ("dies", "kill")))
    return options


def for_one_player(
    state: AppState, who: str, send: Send, do: Send, call: Callable[[], None]
) -> list[Option]:
    """The rolls that need no listed foe, and then whatever else applies."""
    play, key, rolls = state.play, state.keymap.shown, list[Option]()
    for move in moves(play, who, state.selection.target) if play.able([who]) else ():
        label, verb, args = move.offer
        label = "Attack" if move.id == "attack" else label
        if not move.hindrance:
            rolls.append(Option(label, partial(do, verb, args), key(move.id), (verb,)))
        if move.id == verb:
            how = partial(
                do, verb, {k: v for k, v in args.items() if k != "stat"} | _HOW.get(verb, {})
            )
            shown = key("attack-how") if verb == "attack" else ""
            rolls.append(Option(f"{capitalised(verb)}, choosing how", how, shown))
    rolls.append(Option(f"Give the foe's {play.game.called_number}", call, key("call"), ("call",)))
    rounds = (
        [_option(state, "Next round", "next", do), _option(state, "End the fight", "end", do)]
        if play.fight
        else [Option("Start a fight", partial(do, "fight", {}), key("next"), ("fight",))]
    )
    taken = {"attack", "banish", "manoeuvre"}
    rest = [
        o for o in for_creature(state, who, send, do) if o.aliases and taken.isdisjoint(o.aliases)
    ]
    if play.fight:
        return [*rolls[:1], *rest[:1], *rolls[1:], *rounds, *rest[1:]]
    return [*rest[:3], *rounds, *rolls, *rest[3:]]


def for_sheet(state: AppState, send: Send) -> list[Option]:
    benched = state.character and state.character.benched
    entries = (
        ("Rename", "rename"),
        ("Make a copy", "copy"),
        ("Come off the bench" if benched else "Sit out on the bench", "bench"),
        ("Leave the party", "remove"),
        ("Gain a level", "level"),
        *_BUILDING,
        ("Change anything", "set"),
        ("Export or print", "export"),
        ("Bring back someone who left", "back"),
    )
    return [_option(state, words, verb, send) for words, verb in entries]


def for_item(state: AppState, arguments: Mapping[str, Any], send: Send) -> list[Option]:
    item = items.find_item(state.play, state.selection.character, arguments["item"])
    assert item
    gear = gear_of(state.play.book, item)

    def option(words: str, verb: str, **more: Any) -> Option:
        return _option(state, words, verb, send, **arguments, **more)

    wearable = gear.kind != "gear"
    entries = (
        (gear.light and not item.lit, option("Light it", "light")),
        (item.lit, option("Put it out", "douse")),
        (item.in_use, option("Stow it", "stow")),
        (wearable and not item.in_use, option("Equip it", "equip")),
        (
            gear.kind == "weapon" and not item.off_hand,
            option("Take it in the off hand", "equip", **{"off-hand": True})._replace(detail=""),
        ),
        (supplies.is_spent_by_use(item, gear), option("Use it", "use")),
        (True, option("Sell it", "sell")),
        (True, option("Drop it", "drop")),
        (len(state.play.active) > 1, option("Give it to a friend", "give")),
        (True, option("Change it", "item")),
    )
    return [entry for applies, entry in entries if applies]
