"""Whether a creature that a sentence names is in the place, alive."""

import re

from rules.readers.adventure.amounts import any_of

_NEARBY = 120  # letters
_TRACES = any_of(
    "track print footprint bone body bodie corpse carcass remain skeleton statue statuette idol "
    "carving painting picture drawing portrait image mural fresco mosaic relief tapestry effigy "
    "figurine model illusion skull head hide pelt shape form size sign rumor rumour tale story "
    "storie legend news word smell stench likeness afraid terrified scared fear warn warning"
)
_PICTURES = any_of("mural fresco frescoe mosaic painting carving relief tapestry tapestrie picture")
_SAYING = any_of(r"warns? says? claims? tells? swears? believes? knows? mentions? boasts? heard")
_LEADING_UP = re.compile(
    rf"(?:\b{_TRACES}s? of(?: the)?|\b(?:like|resembl\w+|than|casts?|room|area|level|page|dc"
    r"|(?:killed|slain|left|made|dug|eaten|gnawed|mauled|bitten|taken) by(?: the)?"
    r"|(?:leads?|goes|go|descends?) (?:\w+ ){0,2}to (?:\w+ ){1,2}of)"
    rf"|(?:\bdepict\w+|\b{_PICTURES}s? (?:\w+ ){{0,4}}(?:show\w*|of))(?: [\w'-]+){{0,5}}"
    r"|\b(?:swear|think|believe|claim|insist|fear)s? (?:it|this|she|he) is|\b(?:says|claims)"
    rf"|\b{_SAYING} (?:\w+ ){{0,2}}(?:that|of|about)(?: [\w'-]+){{0,3}}) $",
    re.IGNORECASE,
)
_FOLLOWING = re.compile(
    r"(?:,? \(?(?:(?:lies?|is|are|both|all|long|now|hangs?) ){1,2}| \(|, )(?:dead|slain|gone)\b"
    r"| (?:once (?:lived|laired|nested|made)|used to|lived|laired|died|was killed|were killed)\b"
    r"| (?:\w+ )?(?:in|at) (?:room|area) [0-9]| (?:\w+ )?next door\b",
    re.IGNORECASE,
)
# A shadow is a monster only when it is not the ordinary kind.
_MERE_SHADOW = re.compile(
    r"\b(?:throw\w*|cast\w*|in|into) (?:\w+ ){0,3}shadows?\b"
    r"|\bshadows? (?:falls?|lies?|pass|cross|flicker|dance|stretch|cover|fill|hides? (?:an?|the))"
    r"|^shadows\b|(?<=[.!?;:] )shadows\b|\bthe shadows\b",
    re.IGNORECASE,
)
_DOINGS = any_of(
    "sleep doze slumber snore lie sit wait lurk rise stand attack guard crouch hide live lair nest "
    "roost perch squat feed feast eat drink gnaw pace prowl wake fill block hang float drift haunt "
    "emerge appear fight spring leap drop charge animate rest brood lounge sprawl cling crawl "
    "watche watch stir play argue sing patrol studie dine read pray cook talk confer"
)
_DOING_HERE = (
    rf"(?:(?: of)?(?: [A-Z][\w'-]+){{1,2}}| \w+ble)?(?:,[^,.;]{{1,50}},)?"
    r"(?: (?:here|\w+ly|still|now))?"
    rf"(?: (?:{_DOINGS}s?\b|holds? court|and (?:his|her|its) |(?:is|are) (?:\w+ )?"
    r"(?:here|home|in residence|asleep|awake|alert|drunk|hungry|chained|\w+ing)\b))"
)
_NOT_AT_HOME = (
    r" (?:(?:in|from) (?:room |area )?[0-9]|upstairs|downstairs|tracks|territory|that lived)"
)
# A name that opens a note: "Ogre, asleep", "Spectre of the wizard".
_AS_A_NOTE = r"[,.;]|$| \(| (?:of|in|on|under|behind|with|asleep)\b"


def is_absent(text: str, start: int, end: int) -> bool:
    """Whether those named at `start` to `end` are pictured, told of, dead or somewhere else."""
    since = max(start - _NEARBY, 0)
    if re.fullmatch(r"(?i)(?:(?:an?|the) .*)?shadows?", text[start:end]):
        found = _MERE_SHADOW.finditer(text, since, end + _NEARBY)
        if any(each.start() < end <= each.end() for each in found):
            return True
    return bool(_LEADING_UP.search(text, since, start) or _FOLLOWING.match(text, end))


def may_be_there(text: str, start: int, end: int) -> bool:
    """For a bare name, which is ruled out more readily than one with a count."""
    before = text[max(start - 20, 0) : start]
    article = re.search(r"(?i)\b(?:an?|the) (?:\w+ )?$", before)
    return not (
        is_absent(text, start - len(article[0] if article else ""), end)
        or re.search(r"(?i)\b(?:dead|slain|stuffed|no) $", before)
        or re.match(_NOT_AT_HOME, text[end : end + _NEARBY])
    )


def is_at_hand(text: str, end: int, has_article: bool) -> bool:
    """Whether the words after a creature with no count put it in the place."""
    pattern = _DOING_HERE if has_article else f"{_DOING_HERE}|{_AS_A_NOTE}"
    return bool(re.match(pattern, text[end : end + _NEARBY]))
