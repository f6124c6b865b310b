"""Every verb that needs no file but the party's own. Importing this loads no rules."""

from importlib import import_module

from rules.base.games import GAMES
from rules.verbs.params import (
    AIM,
    ANYONE,
    ASK_HOW,
    CALLED_HD,
    EDGES,
    ELSEWHERE,
    HOLDER,
    HOLDER_OR_ALL,
    HOW_MANY,
    ITEM_DETAILS,
    LISTED,
    OVERRULE,
    WHAT_IF,
    WHO,
    WHO_OR_ALL,
)
from rules.verbs.verb import Verb, flag, grouped, maybe, need, option


def _in(module: str, name: str = "") -> str:
    return f"rules.verbs.{module}:{name or module}"


# fmt: off
_SHARED = (
    *grouped(
        "Characters",
        Verb("new", _in("characters", "new"), "Make a character. Whatever is not given is rolled.",
             "new Ysolde --class conjurer --level 3", (
                 maybe("name", "text"),
                 option("game", "game", "The game. Another game's character goes to its own party."),
                 option("class", "class", "The class, or two professions as warrior/priest."),
                 option("race", "race", "The race, in a game that has them."),
                 option("level", "count", "The level."),
                 option("stats", "scores", "Final scores, STR to CHA."),
                 option("hp", "count", "Maximum HP."),
                 option("gold", "money", "Starting gold."),
                 option("spell", "text", "A spell known. Repeat it for several.", many=True),
                 option("weapon", "text", "The free weapon."),
                 option("background", "text", "The background."),
                 option("count", "count", "Make several."),
                 flag("bare", "No shopping: only what the book gives free."),
             )),
        Verb("show", _in("looking", "show"), "Show the party, or one sheet.", "show Brann",
             (maybe("who", "listed"), flag("players", "Only what the players may see, with their log.")), "reads"),
        Verb("set", _in("editing", "set_"), "Change any stored number or text of a character, a foe or the party.",
             "set Brann STR 16", (
                 need("who", "subject", "Change whom?"), need("field", "field", "Change what about {}?"),
                 maybe("value", "text"),
             ), takes_fallen=True),
        Verb("rename", _in("editing", "rename"), "Rename a character or a foe.", "rename Pim Pip",
             (LISTED, need("name", "text", "{}'s new name"))),
        Verb("copy", _in("characters", "copy"), "Copy a character.", "copy Brann Hild", (WHO, maybe("name", "text"))),
        Verb("bench", _in("characters", "bench"), "Sit a character out, or bring them back in.", "bench Pim", (WHO,)),
        Verb("remove", _in("characters", "remove"), "Remove a character, a hireling, a store or a foe.", "remove Pim", (LISTED,), takes_fallen=True),
        Verb("level", _in("characters", "level"), "Gain a level: one character, or the party.", "level Brann",
             (WHO_OR_ALL,)),
        Verb("plan", _in("building", "plan"), "See a character, class or pairing level by level, changing nothing.", "plan Pim --to 10",
             (maybe("who", "build"), option("to", "count", "The last level shown."), *WHAT_IF), "reads"),
        Verb("compare", _in("building", "compare"), "Set two to four characters or classes side by side, or one beside a changed copy.",
             "compare Brann Pim", (maybe("who", "build"), *WHAT_IF), "reads"),
    ),
    *grouped(
        "At the table",
        Verb("damage", _in("at_the_table", "damage"), "Hurt someone, or the party, by a number or dice.", "damage Brann 5", (
            ANYONE, need("amount", "amount", "Damage to {}"),
            option("kind", "text", "What dealt it, as in fire, so that immunities count.", many=True),
        ), aliases=("hurt",), takes_party=True),
        Verb("heal", _in("at_the_table", "heal"), "Heal someone, or the party, by a number or dice.", "heal Odo 1d8",
             (ANYONE, need("amount", "amount", "Healing for {}")), takes_party=True),
        Verb("test", _in("at_the_table", "test"), "Test a stat or skill: one character, or the party.", "test Pim DEX --adv", (
            WHO_OR_ALL, need("what", "test", "{} tests"), *EDGES,
            option("hd", "count", "The roll must also reach this HD."),
            option("against", "against", "A foe, or a danger such as poison or magic."),
            flag("background", "Use the background, for Advantage."), ASK_HOW,
        )),
        Verb("feature", _in("at_the_table", "feature"), "Use a class feature, a foe's special, or a spell that is still running.",
             'feature Brann "second wind"', (ANYONE, need("name", "power", "{} uses"), *AIM)),
        Verb("ready", _in("at_the_table", "ready"), "Restore a spent ability by hand, or spend one.", 'ready Brann "second wind"',
             (ANYONE, need("ability", "spent", "Restore which of {}'s?"), flag("spend", "Mark it as spent."))),
        Verb("condition", _in("at_the_table", "condition"), "Put any condition on someone.", 'condition Pim Prone --for "2 rounds"', (
            ANYONE, need("name", "condition", "{}'s condition, as in: prone for 2 rounds"),
            option("for", "span", "How long it lasts."),
        ), takes_party=True),
        Verb("dismiss", _in("at_the_table", "dismiss"), "End a spell or condition on someone.", "dismiss Brann bless", (
            ANYONE, need("effect", "effect", "End what on {}?"),
            option("count", "count", "Only so many of its images or questions."),
        ), takes_fallen=True, takes_party=True),
        Verb("wait", _in("time", "wait"), "Pass time: a turn, or the span given.", "wait 3 turns", (
            maybe("span", "span"), flag("eat", "Everyone has a meal a day, in a wait of two days or more."),
        )),
        Verb("rest", _in("time", "rest"), "Rest for an hour.", "rest"),
        Verb("sleep", _in("time", "sleep"), "Sleep for eight hours.", "sleep --eat", (flag("eat", "Everyone has a meal."),)),
        Verb("session", _in("time", "session"), "Start a new game session.", "session"),
        Verb("house", _in("editing", "house"), "Turn a house rule on or off, or list them.", "house beat-hd on",
             (maybe("switch", "switch"), maybe("state", "state"))),
    ),
    *grouped(
        "Gear",
        Verb("buy", _in("gear", "buy"), "Buy from the shop.", "buy Brann rope", (
            HOLDER, need("gear", "gear", "{} buys"), option("count", "count", "How many packs."),
            flag("ready", "Put it on, or in hand, if it fits and is better."),
        ), is_action=True, takes_party=True),
        Verb("basket", _in("gear", "basket"), "Buy several things in one step, and put on what is better. With --dry-run, try them.",
             "basket Brann leather, rope, 6 torches", (WHO, need("wares", "wares", "{} buys, as in leather, rope, 6 torches")), is_action=True),
        Verb("sell", _in("gear", "sell"), "Sell: treasure for its value, and gear for half its price.", "sell Brann leather", (
            HOLDER, need("item", "item", "{} sells"), *HOW_MANY, option("for", "money", "The price agreed, for all that is sold."),
            option("each", "money", "The price agreed, for each."),
            flag("refund", "The whole price back, as when making a character."),
        ), is_action=True),
        Verb("kit", _in("gear", "kit"), "Buy the class's starter kit, as far as purse and load allow.", "kit Pim", (WHO,), is_action=True, takes_party=True),
        Verb("gain", _in("loot", "gain"), "Take loot, from the shop's list or of any name.", "gain Brann sword --plus 1", (
            HOLDER, need("name", "loot", "{} finds, as in sword +1, or 3 gems, or potion d4"), option("count", "count", "How many units."),
            *ITEM_DETAILS, option("as", "any-gear", "The book's item that it works as."),
        ), aliases=("loot",)),
        Verb("invent", _in("inventing", "invent"), "Make up a spell, armour, shield, weapon or wand. What is not given is asked for.",
             "invent Brann armour Beetle Shell --ac 10", (
                 WHO, need("what", "invention", "{} has found"), need("name", "text", "Its name"),
                 option("ac", "size", "Armour's AC, or a shield's bonus."), option("damage", "text", "A weapon's or spell's damage. In a spell's, L is the level."),
                 option("heal", "text", "What a spell heals."), option("level", "size", "A spell's level."), option("lasts", "span", "How long a spell lasts."),
                 option("casts", "any-spell", "The spell that a wand casts."), option("charges", "size", "A wand's charges."),
                 option("text", "text", "What it does, in words."),
             )),
        Verb("drop", _in("gear", "drop"), "Leave something behind.", "drop Brann torches --count 2",
             (HOLDER, need("item", "item", "{} drops"), *HOW_MANY)),
        Verb("give", _in("gear", "give"), "Hand over an item, money, or all.", "give Brann Odo 1gp", (
            HOLDER, need("to", "other-holder", "{} gives to"), need("gift", "gift", "{} gives an item, or a sum"), *HOW_MANY,
        )),
        Verb("equip", _in("gear", "equip"), "Put on, or take in hand.", "equip Brann leather",
             (WHO, need("item", "wearable", "{} equips"), flag("off-hand", "As a second weapon.")), is_action=True),
        Verb("stow", _in("gear", "stow"), "Take off, or put away.", "stow Brann leather", (WHO, need("item", "item", "{} stows")), is_action=True),
        Verb("item", _in("editing", "item"), "Change an item's name, count, load, die, plus, value, notes or secret.", "item Brann torches count 3", (
            HOLDER, need("item", "item", "Change which of {}'s items?"), need("field", "item-field", "Change what about the {item}?"),
            maybe("value", "text"),
        )),
        Verb("earn", _in("money", "earn"), "Gain gold: one character, or split by the party.", "earn party 120",
             (HOLDER_OR_ALL, need("amount", "payment", "Gold for {}"))),
        Verb("pay", _in("money", "pay"), "Spend gold: one character, or split by the party.", "pay Brann 0.5 for a bed",
             (HOLDER_OR_ALL, need("amount", "payment", "Gold from {}"))),
        Verb("use", _in("supplies", "use"), "Use a supply, or a potion, scroll or wand.", "use Brann rations",
             (HOLDER, need("item", "supply", "{} uses"), *AIM, flag("spend", "Only mark it down: a die size, a charge, or one of several.")), is_action=True, takes_party=True),
        Verb("light", _in("supplies", "light"), "Light a torch or lantern.", "light Odo torch", (HOLDER, maybe("item", "item")), is_action=True),
        Verb("douse", _in("supplies", "douse"), "Put out a character's light.", "douse Brann", (HOLDER, maybe("item", "item")), takes_party=True),
    ),
    *grouped(
        "Baggage",
        Verb("baggage", _in("baggage"), "List or search everything that anyone carries.", "baggage rope", (maybe("words", "text"),), "reads"),
        Verb("store", _in("baggage", "store"), "Add a mule, cart, chest or common purse.", "store Mule --carries 20",
             (need("name", "text", "The store's name, as in Mule"), option("carries", "size", "The load above which it draws a warning."))),
        Verb("hire", _in("baggage", "hire"), "Take on a hireling, who carries, holds a light and fights.", "hire Tam --wage 1 --share 0.5", (
            need("name", "text", "The hireling's name"), option("hd", "count", "Hit Dice. The default is 1."), option("hp", "count", "Hit points."),
            option("wage", "money", "Paid at each midnight."), option("share", "share", "Of treasure, where a character's is 1."),
            option("by", "holder", "The character or store that pays."),
        )),
        Verb("cash", _in("baggage", "cash"), "Sell all treasure for its value: one holder's, or every character's and store's.", "cash Brann", (maybe("who", "holder"),)),
        Verb("share", _in("baggage", "share"), "Split a purse by shares, among the living who are not benched.", "share Brann", (HOLDER,)),
    ),
    *grouped(
        "Magic",
        Verb("cast", _in("spells", "cast"), "Cast a spell. A foe can cast any, with no slot.", 'cast Odo "cure light wounds" --on Pim',
             (need("who", "caster", "Who?"), need("spell", "known-spell", "{} casts"), *AIM), takes_group=True),
        Verb("learn", _in("spells", "learn"), "Add a spell to the book.", "learn Ysolde knock",
             (WHO, need("spell", "list-spell", "{} learns")), is_action=True),
        Verb("forget", _in("spells", "forget"), "Take a spell out of the book.", "forget Ysolde sleep",
             (WHO, need("spell", "known-spell", "{} forgets"))),
        Verb("slot", _in("spells", "slot"), "Restore a slot by hand, or spend one.", "slot Odo 2",
             (WHO, need("level", "slot", "Which of {}'s slots?"), flag("spend", "Spend it."))),
    ),
    *grouped(
        "Fights",
        Verb("foe", _in("encounter", "foe"), "Add foes: from the bestiary, from HD or HP alone, or from a stat line.", "foe 3 goblin", (
            maybe("name", "monster"), option("hd", "count", "Hit Dice."), option("hp", "count", "Hit points of each."),
            option("block", "paste", "A printed stat line."), flag("swarm", "As one swarm."),
            flag("custom", "A new creature, even if its name is like the book's."), flag("ally", "On the party's side."),
        ), is_private=True),
        Verb("hide", _in("secrets", "hide"), "Keep a foe from the players, or show it to them under another name.", "hide ghoul 1 --as Beggar",
             (need("who", "foe", "Hide whom?"), option("as", "text", "The name that the players see.")), takes_fallen=True),
        Verb("reveal", _in("secrets", "reveal"), "Show a foe to the players, under its own name.", "reveal ghoul 1",
             (need("who", "foe", "Reveal whom?"),), takes_fallen=True),
        Verb("fight", _in("fighting", "fight"), "Roll initiative. With no foes listed, the rounds still pass.", "fight"),
        Verb("next", _in("fighting", "next_"), "Pass the go.", "next",
             (flag("skip", "Pass over foes who cannot act, or have acted."),)),
        Verb("onslaught", _in("fighting", "onslaught"), "Every foe yet to go attacks someone at random, with one summary.", "onslaught"),
        Verb("attack", _in("fighting", "attack"), "A character swings once; a foe makes its whole routine.", "attack Brann ghoul 1", (
            ANYONE, maybe("target", "creature"), *EDGES, flag("behind", "From behind."), flag("close", "Shooting at Close range."),
            flag("off-hand", "With the second weapon."), flag("sunder", "The defender gives up a shield if hit."),
            option("interpose", "character", "Who takes the blow in the defender's place."), OVERRULE, ASK_HOW,
            CALLED_HD, option("ac", "count", "Or its AC, in a game where foes have one."), ELSEWHERE,
        ), takes_group=True),
        Verb("reaction", _in("fighting", "reaction"), "Roll how the foes take to the party.", "reaction Odo", (maybe("who", "character"),)),
        Verb("order", _in("fighting", "order_"), "Move someone earlier in their band.", "order Odo --later",
             (ANYONE, flag("later", "Move them later."))),
        Verb("end", _in("fighting", "end"), "End the fight, and settle up.", "end"),
        Verb("forecast", _in("looking", "forecast"), "Play the open encounter many times, changing nothing.", "forecast --fights 200",
             (option("fights", "count", "How many times. The default is 1000; at a terminal, until Ctrl+C or a margin of 0.5%."),), "reads"),
        Verb("turn", _in("fighting", "turn"), "Say whose go it is, in this round.", "turn Odo",
             (need("who", "creature", "Whose go is it?"),), takes_group=True),
        Verb("morale", _in("fighting", "morale_"), "Check the foes' morale, a roll for each group.", "morale",
             (maybe("group", "group"), option("ml", "count", "The morale to roll against, from 2 to 12, in place of their own."))),
        Verb("rout", _in("fighting", "rout"), "A foe flees, or a whole group does.", "rout goblins",
             (need("who", "foe", "Who flees?"),), takes_group=True),
    ),
    *grouped(
        "Dice",
        Verb("roll", _in("rolling", "roll"), "Roll any dice.", 'roll "3d6 x 10"', (need("notation", "text", "Roll what? As in 3d6 x 10"),), "alone"),
        Verb("odds", _in("rolling", "odds"), "Draw the exact odds of any dice.", "odds 4d6kh3",
             (need("notation", "text", "The odds of what? As in 4d6kh3"),), "alone"),
    ),
)
# fmt: on


def _with_each_games_own() -> tuple[Verb, ...]:
    own = [
        verb._replace(game=game)
        for game, folder in GAMES.items()
        for verb in import_module(f"rules.games.{folder}.catalog").VERBS
    ]
    groups = list(dict.fromkeys(verb.group for verb in _SHARED))
    return tuple(sorted((*_SHARED, *own), key=lambda verb: groups.index(verb.group)))


VERBS = _with_each_games_own()
