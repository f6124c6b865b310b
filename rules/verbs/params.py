"""Parameters that several verbs share."""

from rules.verbs.verb import flag, need, option

WHO = need("who", "character", "Who?")
WHO_OR_ALL = need("who", "characters", "Who?")
ANYONE = need("who", "creature", "Who?")
HOW_MANY = (option("count", "count", "How many units."), flag("all", "The whole stack."))
EDGES = (
    flag("adv", "With Advantage."),
    flag("dis", "With Disadvantage."),
    option("bonus", "number", "Add this to the chance."),
)
ASK_HOW = flag("how", "Choose the circumstances from a list, with the odds of each.")
OVERRULE = flag("overrule", "Ignore immunities.")
ELSEWHERE = flag("elsewhere", "On someone who is not listed.")
AIM = (
    option("on", "target", "A target, or the party. Repeat it for several.", many=True),
    option("variation", "text", "Which form, for one that has several."),
    OVERRULE,
    ELSEWHERE,
)
ITEM_DETAILS = (
    option("plus", "number", "Its magic bonus."),
    option("load", "size", "The load of each."),
    option("die", "die", "Its usage die."),
    flag("silver", "It is silver."),
    option("charges", "size", "How many charges it has."),
    option("value", "money", "What each is worth."),
)
CALLED_HD = option(
    "hd", "count", "The HD of a foe who is not listed. It is remembered for the fight."
)
WHAT_IF = (
    option("change", "text", "As in STR 16, level 5, swap STR DEX, or leather.", many=True),
    option("against", "monster", "The foe: a creature, or Hit Dice. The default suits the level."),
    option("game", "game", "The game, if not the party's."),
)
HOLDER = need("who", "holder", "Who?")
HOLDER_OR_ALL = need("who", "holders", "Who?")
LISTED = need("who", "listed", "Who?")
