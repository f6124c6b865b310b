"""Prices, fees, debts and rewards: sums and goods that are spoken of, and do not lie in a place."""

import re

_LOOK_BACK = 160  # letters
_SENTENCE_END = re.compile(r"[.!?;] ")
_DEALS = (
    r"offer(?:s|ed)?|(?<=is )offering|(?<=are )offering|promis(?:es?|ed|ing)|pledges?|pay(?:s|ing)?"
    r"|paid|repays?|cost(?:s|ing)?|charg(?:es?|ed|ing)|demand(?:s|ed|ing)?|ask(?:s|ed|ing)?|wants?"
    r"|expects?|ow(?:es?|ed|ing)|lends?|lent|borrow(?:s|ed)|bets?|wagers?|rewards?|rewarded|bribed"
    r"|fined|sell(?:s|ing)?|sold|buys?|bought|hired?|hires|rents?|ransom(?:s|ed)"
    r"|(?:(?<=will )|(?<='ll )|(?<=would ))(?:give|work|guide|join|serve|fetch|trade)"
)
_DUES = (
    r"(?:toll|fee|fine|price|bribe|debt|reward|bount(?:y|ie)|ransom|wage|fare|rent|tithe|tax|loan"
    r"|payment|cost|charge|admission)s?"
)
_WORDS = r"(?:(?!(?:his|her|its|their|and|or) )[\w'-]+ )"
_PLAIN_WORDS = r"(?:[\w'+-]+ )"
_AMOUNT = rf"(?:[0-9(]|$|an? {_PLAIN_WORDS}{{0,4}}(?:$|[0-9(]))"
# What leads up to the first thing that a sentence deals in.
_OPENING = re.compile(
    rf"\b(?:{_DEALS}):? (?:{_WORDS}{{0,4}}?|{_PLAIN_WORDS}{{0,8}}?(?:for|at) (?:just |only )?)"
    rf"(?={_AMOUNT})"
    rf"|\b{_DUES}(?: (?:for|on|to) {_PLAIN_WORDS}{{0,5}}?[\w'-]+)?(?::| of| is| are| was| -) "
    rf"(?:{_WORDS}{{0,2}}?(?={_AMOUNT}))"
    rf"|\blets? {_PLAIN_WORDS}{{1,3}}(?:by|in|pass|past|through|cross|go) for (?={_AMOUNT})"
    r"|(?:\bwill|'ll|\bwould) (?:leave|go away|stand aside|talk|help|look the other way) for "
    rf"(?={_AMOUNT})"
    r"|\bfor (?:sale|hire):? ",
    re.IGNORECASE,
)
# And what turns from dealing to things that are there.
_TURN = re.compile(
    r"\b(?:holds?|holding|contains?|containing|has|have|carry|carries|carrying|wears?|wearing"
    r"|hides?|keeps?|guards|there (?:is|are)|but|treasure:|loot:) ",
    re.IGNORECASE,
)
_TOTAL_OR_RATE = re.compile(r"\btotal:? $|^an? (?:\w+ ){1,2}is $", re.IGNORECASE)
_DUE_AFTER = re.compile(
    rf" (?:{_DUES}\b(?! (?:chest|box|money))|an? (?:night|day|week|month|year|hour|meal|head)\b"
    r"|per (?:night|day|week|month|year|hour|meal|head|person)\b|in debt"
    r"|for (?:each|every|the (?:safe )?(?:return|capture|rescue|head))\b"
    r"|(?:is|are|will be) (?:offered|promised|owed|paid|charged|due|for sale)\b|for sale\b)",
    re.IGNORECASE,
)
_LIES_HERE = re.compile(
    r",? (?:which |that )?(?:(?:is|are) )?(?:lies?|lying|hidden|buried|kept|she keeps|he keeps"
    r"|(?:in|inside|under|behind) (?:a|the|his|her|its|their) (?:\w+ )?(?:chest|coffer|\w*box|purse"
    r"|pouch|sack|bag|pocket|drawer|jar|urn))\b",
    re.IGNORECASE,
)


def is_only_spoken_of(text: str, start: int, end: int) -> bool:
    """Whether the treasure named at `start` to `end` is a price, a fee, a debt or a reward."""
    if _LIES_HERE.match(text, end):
        return False
    before = _SENTENCE_END.split(text[max(0, start - _LOOK_BACK) : start])[-1]
    if _DUE_AFTER.match(text, end) or _TOTAL_OR_RATE.search(before):
        return True
    return bool(_OPENING.search(_TURN.split(before)[-1]))
