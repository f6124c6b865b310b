"""The keys, as data. They mean the same on every screen, and settings.toml can move any of them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from textual.binding import Binding, BindingType


class Action(NamedTuple):
    id: str
    key: str
    label: str  # in the footer
    help: str
    verb: str = ""  # sent with whatever is selected
    given: Mapping[str, Any] = {}
    like: str = ""  # the id of the action that this is another key for

    @property
    def call(self) -> str:
        """The screen's action, as a binding names it."""
        if self.like:
            return ACTIONS[self.like].call
        if self.id in SCREENS:
            return f"show({self.id!r})"
        if self.id in _MOVES_OF_ONE:
            return f"make_move({self.id!r})"
        return f"send({self.id!r})" if self.verb else self.id.replace("-", "_")


SCREENS = ("table", "sheet", "shop", "spells", "fight", "rules", "adventure", "baggage", "journal")

_MOVES_OF_ONE = ("defend", "special", "manoeuvre", "sunder", "quick")


# fmt: off
GROUPS = {
    "At the table": (
        Action("hurt", "-", "hurt", "Hurt, by a number or dice", "damage"),
        Action("heal", "+", "heal", "Heal", "heal"),
        Action("test", "t", "test", "Test a stat or skill", "test"),
        Action("test-how", "T", "test how", "Test, choosing how", "test", {"how": True}),
        Action("test-party", "y", "all test", "The whole party tests", "test", {"who": "party"}),
        Action("use", "u", "use", "Use a supply", "use"),
        Action("light", "l", "light", "Light a torch, or put it out"),
        Action("feature", "x", "feature", "Use a feature or special", "feature"),
        Action("condition", "C", "condition", "Add a condition", "condition"),
        Action("dismiss", "X", "dismiss", "End a spell or condition", "dismiss"),
        Action("wait", "w", "wait", "Pass a turn", "wait"),
        Action("wait-for", "W", "wait longer", "Pass any time"),
        Action("rest", "r", "rest", "Rest an hour", "rest"),
        Action("sleep", "s", "sleep", "Sleep", "sleep"),
        Action("level", "L", "level", "Level up", "level"),
        Action("level-party", "U", "all level", "Level the whole party", "level", {"who": "party"}),
        Action("offer", "o", "offer", "Do what the status line offers"),
        Action("note", "J", "note", "Write a line in the journal", "note"),
        Action("roll", "R", "roll", "Roll any dice", "roll"),
        Action("roll-table", ";", "table", "Roll on a random table", "table"),
        Action("ask", "0", "ask", "Ask the oracle", "ask"),
    ),
    "Fights": (
        Action("foe", "f", "add foe", "Add foes", "foe"),
        Action("next", "space", "next", "Initiative, then the next go", "next", {"skip": True}),
        Action("attack", "a", "attack", "Attack", "attack"),
        Action("attack-how", "A", "attack how", "Attack, choosing how", "attack", {"how": True}),
        Action("onslaught", "O", "all attack", "All the foes attack, at random", "onslaught"),
        Action("hit", "h", "hit", "State the damage that a blow did"),
        Action("reaction", "I", "reaction", "Roll the foes' reaction", "reaction"),
        Action("earlier", "<", "earlier", "Go earlier in the band", "order"),
        Action("later", ">", "later", "Go later in the band", "order", {"later": True}),
        Action("hide", "H", "hide", "Hide a foe from the players", "hide"),
        Action("disguise", "@", "disguise", "Show a foe under another name"),
        Action("reveal", "V", "reveal", "Reveal a foe as it is", "reveal"),
        Action("forecast", "F", "forecast", "Forecast the fight"),
        Action("end", "e", "end", "End the fight", "end"),
    ),
    "One player": (
        Action("call", "#", "call", "Give the foe's HD or AC, as called"),
        Action("defend", "!", "defend", "Defend, or take a hit"),
        Action("special", "(", "special", "Backstab, or banish undead"),
        Action("manoeuvre", "^", "manoeuvre", "Trip, shove, disarm or taunt"),
        Action("sunder", ")", "sunder", "Defend, and sunder the shield if hit"),
        Action("quick", "Q", "quick", "Second Wind, or a feature like it"),
        Action("invent", "Y", "invent", "Make up a spell, armour or wand", "invent"),
    ),
    "Gear and magic": (
        Action("buy", "b", "buy", "Buy", "buy", {"ready": True}),
        Action("sell", "S", "sell", "Sell", "sell"),
        Action("equip", "i", "equip", "Put on, or take in hand", "equip"),
        Action("drop", "D", "drop", "Drop", "drop"),
        Action("gain", "g", "loot", "Gain loot", "gain"),
        Action("give", "G", "give", "Give an item or gold", "give"),
        Action("kit", "K", "kit", "Buy the starter kit", "kit"),
        Action("treasure", "$", "treasure", "Split gold among the party", "earn", {"who": "party"}),
        Action("cast", "c", "cast", "Cast a spell", "cast"),
        Action("learn", "B", "learn", "Learn or forget a spell", "learn"),
        Action("memorise", "m", "memorise", "Memorise a spell, or not", "memorise"),
        Action("slot", "*", "restore", "Restore a slot, or what is picked", "slot"),
        Action("spend", "M", "spend", "Spend a slot, or what is picked", "slot", {"spend": True}),
    ),
    "Everywhere": (
        Action("table", "1", "Table", "The Table"),
        Action("sheet", "2", "Sheet", "The Sheet"),
        Action("shop", "3", "Shop", "The Shop"),
        Action("spells", "4", "Spells", "Spells"),
        Action("fight", "5", "Fight", "The Fight"),
        Action("rules", "6", "Rules", "Rules, on what is selected"),
        Action("adventure", "7", "Adventure", "The Adventure"),
        Action("baggage", "8", "Baggage", "The Baggage"),
        Action("journal", "9", "Journal", "The Journal"),
        Action("new", "n", "new", "Make a character"),
        Action("random", "N", "random", "Make a random character", "new"),
        Action("plan", "%", "plan", "Plan: level by level", "plan"),
        Action("compare", "&", "compare", "Compare characters or classes", "compare"),
        Action("down", "j", "down", "Down, as the arrow does"),
        Action("up", "k", "up", "Up, as the arrow does"),
        Action("previous", "[", "previous", "The previous character"),
        Action("following", "]", "next character", "The next character"),
        Action("menu", ".", "more", "More for whoever is selected"),
        Action("search", "/", "search", "Search this list, or the rules"),
        Action("undo", "z", "undo", "Undo", "undo"),
        Action("redo", "Z", "redo", "Redo", "redo"),
        Action("dice", "d", "dice", "App dice or real dice"),
        Action("log", "v", "log", "Read or search the log"),
        Action("parties", "p", "parties", "Switch party, or start one", "party"),
        Action("phones", ",", "phones", "The players' phones, and what they ask", "serve"),
        Action("export", "E", "export", "Export or print", "export"),
        Action("theme", "~", "theme", "Dark or light"),
        Action("palette", "P", "palette", "Every action, verb and theme"),
        Action("command", ":", "command", "The command bar"),
        Action("help", "?", "help", "Help"),
        Action("quit", "q", "quit", "Quit; all is saved already"),
    ),
}
# Where letters search, these take the place of the letter keys.
SEARCH_GROUPS = {
    "In the Shop": (
        Action("shop-basket", "ctrl+b", "basket", "Add to the basket, as Space does"),
        Action("shop-pay", "ctrl+o", "pay", "Pay for the basket"),
        Action("shop-equip", "ctrl+e", "equip", "Equip or stow", like="equip"),
        Action("shop-sell", "ctrl+s", "sell", "Sell", like="sell"),
        Action("shop-drop", "ctrl+d", "drop", "Drop", like="drop"),
        Action("shop-give", "ctrl+g", "give", "Give an item or gold", like="give"),
        Action("shop-kit", "ctrl+k", "kit", "Buy the starter kit", like="kit"),
        Action("shop-gain", "ctrl+l", "loot", "Gain loot", like="gain"),
    ),
    "In Spells": (
        Action("spells-learn", "ctrl+l", "learn", "Learn or forget a spell", like="learn"),
        Action("spells-memorise", "ctrl+r", "memorise", "Memorise, or not", like="memorise"),
        Action("spells-spend", "ctrl+s", "spend", "Mark a slot as spent", like="spend"),
    ),
    "In the Baggage": (
        Action("baggage-give", "ctrl+g", "give some", "Give part of a stack, or gold", like="give"),
        Action("baggage-sell", "ctrl+s", "sell", "Sell", like="sell"),
        Action("baggage-drop", "ctrl+d", "drop", "Drop", like="drop"),
        Action("baggage-gain", "ctrl+l", "loot", "Gain loot", like="gain"),
    ),
}
# fmt: on
ACTIONS = {action.id: action for group in (GROUPS | SEARCH_GROUPS).values() for action in group}
EVERYWHERE = [action for group in GROUPS.values() for action in group]
# Second keys, which stay when the first is moved.
CTRL_KEYS = {"undo": "ctrl+z", "redo": "ctrl+y", "new": "ctrl+n", "palette": "ctrl+p"}
_SECOND_KEYS = CTRL_KEYS | {"note": "ctrl+j", "heal": "=", "hurt": "_"}
FAR = 10**6  # a move to the end of any list
_MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -FAR, "end": FAR}
FIXED = (*_MOVES, "left", "right", "enter", "escape", "tab", "shift+tab", "ctrl+c", "ctrl+q")
MOVE_BINDINGS: list[BindingType] = [Binding(key, f"move({by})") for key, by in _MOVES.items()]


def bindings(actions: Iterable[Action], through: str = "") -> list[BindingType]:
    """With `through`, each key runs that action, and passes it the usual one."""
    found: list[BindingType] = []
    for action in actions:
        call = f"{through}({action.call!r})" if through else action.call
        found.append(Binding(action.key.replace(",", "comma"), call, action.help, id=action.id))
        if action.id in _SECOND_KEYS:
            found.append(Binding(_SECOND_KEYS[action.id], call))
    return found
