"""Creatures that a sentence counts, as opposed to those that it only speaks of."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.readers.adventure.amounts import COUNT, EITHER, STARTS, any_of
from rules.readers.adventure.bestiary import Bestiary, Kind, spelling
from rules.readers.adventure.presence import is_absent, is_at_hand, may_be_there

_WORD = re.compile(r" ([^\W\d_]+(?:-[^\W\d_]+)*)(,?)")
_COUNTED = re.compile(
    rf"{STARTS}({EITHER}|{COUNT}|both|twin)(?: \([0-9d+-]{{1,9}}\))?(?: ?x)?"
    # "3 of the goblins", "two of the statues are gargoyles"
    r"(?:(?: of (?:them|the(?:se)? \w+))? are(?: really| in fact)?|(?P<of> of the))?(?= )",
    re.IGNORECASE,
)
_OWNER = re.compile(
    rf"\b(?:and|with|by|beside|rides?|riding|on) (his|her|their)(?= (?!{COUNT} ))", re.IGNORECASE
)
_COUNT_AFTER = re.compile(
    rf"(?: \((?:x ?|there are )?|(?P<open>: |, ))(?P<count>{COUNT})"
    r"(?(open)(?: of them| in all|(?<=[0-9])(?=$|[.;]))|(?: of them| in all)?\))"
    r"| x ?(?P<times>[0-9]{1,4})\b",
    re.IGNORECASE,
)
# Where a creature with no count may be what its clause is about.
_SUBJECT = re.compile(
    r"(?:^|(?<=[.!?;:] ))(?P<named>(?:[A-Z][\w'-]+,? ){1,2}(?=the ))?(?P<the>[Tt]he)?"
    r"|(?:,|\b(?:and|but|where|while)) (?P<later>the)(?= )|(?<=\w's) (?P<owned>)"
    r"|\b(?P<some>(?i:several|some|many|a few|a (?:pack|band|gang|group|swarm|horde|mob) of))(?= )"
)
_NO_ADJECTIVE = re.compile(
    any_of(
        "of the a an and or to in on at by for from with if as is are was that when while per than "
        "no each every into dead slain stuffed carved painted toy wooden marble petrified fake "
        "feet foot ft hp hd xp gp sp cp damage chance time before after but then where until "
        r"against vs \w+[^su]s"
    )
)
_THING = re.compile(
    any_of(
        "skull bone corpse body bodies carcass head hide skin pelt fur tooth teeth ear claw egg "
        "statue statuette idol mask carving painting track print footprint trail nest lair den "
        "camp cave hole tunnel raid arrow spear sword dagger blade knife helm helmet "
        "shield banner drum song voice word name scale feather gland blood dung trap bite coin "
        "figurine skeleton tribe village costume puppet hoard motif tapestry hill mound wing"
    )
    + "s?"
)
_THING_OR_VERB = re.compile(
    any_of("hide camp nest lair den tunnel raid track trail trap bite claw drum head hoard shield")
    + "(s?)"
)
_HAS_A_VERB = re.compile(
    r"\b(?:holds?|contains?|has|have|are|is|stuffed|dead) (?!.*\b(?:where|while|but)\b)"
)
_ROLE = re.compile(
    any_of(
        "archer guard bodyguard warrior scout raider sentrie soldier rider worker slave hunter "
        "lookout servant acolyte cultist priest shaman follower minion lackey thug bandit cook "
        "miner digger slaver jailer gaoler torturer porter trader prisoner captive deserter "
        "mercenarie veteran recruit elder brother sister twin cub pup whelp female male "
        "son daughter wive cousin companion friend attendant handmaiden apprentice "
        "skirmisher slinger champion sergeant officer lieutenant guardian sentinel looter"
    )
    + "s"
)
_TITLE = re.compile(
    " "
    + any_of(
        "chief chieftain king queen boss leader captain sergeant lieutenant commander warlord "
        "shaman priest priestess champion matriarch overseer"
    )
    + r"\b(?!')",
    re.IGNORECASE,
)
_ADJECTIVE = re.compile(
    r"\w+(?:y|ed|ing|ous|ish|ful|less|en)|"
    + any_of("big huge large small old young pale thin fat lean gaunt wet cold drunk mad blind")
)
_COMMON = any_of(
    "orc kobold gnoll troll zombie skeleton bandit brigand cultist rat spider wolf wolve stirge "
    "wraith ghost vampire minotaur lizardman lizardmen troglodyte snake goblin hobgoblin ghoul "
    "ogre bugbear wight harpy harpie mummy mummie dragon gargoyle owlbear ooze mimic imp hydra "
    "wyvern lich golem demon elemental acolyte berserker beetle centipede scorpion ghast specter"
)
_ACTS = re.compile(r" (?:attack|lurk|guard|ambush|prowl|patrol|sleep|charge|hunt)\b")
_NEXT_ORDINAL = {
    count: ordinal
    for words in ("2 two third", "3 three fourth", "4 four fifth", "5 five sixth", "6 six seventh")
    for *counts, ordinal in [words.split()]
    for count in counts
}
_ALSO_PLAIN_WORDS = ("bear", "bears", "shadow", "shadows")  # "the door bears a rune"
_LEADS_TO_A_CREATURE = ("a", "the", "some", "several", "many", "few", "are", "by")
_MORE = re.compile(r"\b(?:more|other|another|additional|further|extra|second)\b")


class Mention(NamedTuple):
    start: int
    end: int
    number: str  # as written, and empty for "their wolves"
    kind: Kind | None  # unless it is unknown
    is_more: bool = False  # "2 more goblins"
    is_definite: bool = False  # "the 2 goblins"
    guess: str = ""
    is_leader: bool = False  # "the goblin chief", "Grask the goblin"
    is_implied: bool = False  # "the ogre sleeps"


def _words_after(text: str, at: int) -> list[re.Match[str]]:
    words: list[re.Match[str]] = []
    while len(words) < 9 and (word := _WORD.match(text, at)):
        words.append(word)
        at = word.end()
    return words


def _is_in_company(text: str, start: int, bestiary: Bestiary) -> bool:
    """Whether what starts there is joined to a creature before it: "3 goblins and ..."."""
    before = re.search(r"([\w -]+?)(?: \([^()]*\))?,? and $", text[max(start - 80, 0) : start])
    words = before[1].split() if before and not _HAS_A_VERB.search(before[1]) else []
    return any(bestiary.named(" ".join(words[n:])) for n in range(len(words)))


def _is_creature(text: str, end: int, several: bool, is_subject: bool = False) -> bool:
    """False for "a goblin's", "a goblin skull" and "3 goblin banners". "A goblin hides" is one."""
    if re.match(r"'(?:s\b| \w)|[\w-]", text[end : end + 3]):
        return False
    after = _WORD.match(text, end)
    word = after[1].lower() if after else ""
    if text[end - 1] in "sS" or _ROLE.fullmatch(word):
        return True
    if (verb := _THING_OR_VERB.fullmatch(word)) and (is_subject or (verb[1] and not several)):
        return True
    return not (_THING.fullmatch(word) or (several and re.search("[^sia]s$", word)))


def _after_count(text: str, count: re.Match[str], bestiary: Bestiary) -> Mention | None:
    words = _words_after(text, count.end())
    several = count[1].lower() not in ("a", "an", "one", "1", "another")
    unknown = None
    for skipped, first in enumerate(words[:6]):
        for last in reversed(words[skipped : skipped + 5]):
            name = text[first.start(1) : last.end(1)]
            # "A tree bears fruit" has no bears in it.
            is_verb = skipped and not several and spelling(name) not in bestiary.singular
            if not is_verb and (kind := bestiary.named(name)):
                is_subject = (
                    spelling(name) not in bestiary.singular  # "4 lizardmen hide"
                    or any(word[1].lower() == "pet" for word in words[:skipped])
                    or _is_in_company(text, count.start(1), bestiary)
                )
                if not _is_creature(text, last.end(1), several, is_subject):
                    return None
                is_of = count.groupdict().get("of") is not None
                return Mention(count.start(), last.end(1), count[1], kind, is_definite=is_of)
        word, end = first[1].lower(), first.end(1)
        if not unknown and _is_creature(text, end, several):
            many = several and word.endswith(("s", "men"))
            guess = bestiary.guess(word) if many or not (several or word.endswith("s")) else ""
            if guess or re.fullmatch(f"{_COMMON}s?", word) or (many and _ACTS.match(text, end)):
                unknown = Mention(count.start(), end, count[1], None, guess=guess)
        joins = word in ("and", "but") and skipped and _ADJECTIVE.fullmatch(words[skipped - 1][1])
        if (_NO_ADJECTIVE.fullmatch(word) and not joins) or (first[2] and unknown):
            break
    return unknown


def _after_owner(text: str, owner: re.Match[str], bestiary: Bestiary) -> Mention | None:
    """As in "and their pet wolf"."""
    found = _after_count(text, owner, bestiary)
    if not (found and found.kind):
        return None
    words = spelling(text[owner.end() : found.end]).split()
    is_one = any(" ".join(words[n:]) in bestiary.singular for n in range(len(words)))
    return found._replace(start=owner.start(1), number="1" * is_one, is_definite=True)


def _before_count(text: str, count: re.Match[str], bestiary: Bestiary) -> Mention | None:
    """As in "Goblins (4)"."""
    for word in re.compile(r"\b\w").finditer(text, max(count.start() - 60, 0), count.start()):
        if kind := bestiary.named(text[word.start() : count.start()]):
            return Mention(word.start(), count.end(), count["count"] or count["times"], kind)
    return None


def _as_subject(text: str, lead: re.Match[str], bestiary: Bestiary) -> Mention | None:
    """As in "The ogre sleeps", "Grum the ogre waits" and "Several goblins"."""
    has_lead = bool(lead["the"] or lead["later"] or lead["some"])
    words = _words_after(f" {text[lead.end() : lead.end() + 120].lstrip()}", 0)
    start, has_article = lead.end() + has_lead, has_lead or lead["owned"] is not None
    for skipped, first in enumerate(words[: 3 if has_lead else 1]):
        for last in reversed(words[skipped : skipped + 4]):
            name, end = first.string[first.start(1) : last.end(1)], start + last.end(1) - 1
            if kind := bestiary.named(name):
                is_one = spelling(name) in bestiary.singular and not lead["some"]
                title = _TITLE.match(text, end) if is_one else None
                is_here = lead["some"] or is_at_hand(
                    text, title.end() if title else end, has_article
                )
                if not (is_here and _is_creature(text, end, not is_one, is_subject=False)):
                    return None
                start = max(lead.start(name) for name in ("the", "later", "some", "owned", 0))
                return Mention(
                    start, end, "1" * is_one, kind, is_leader=bool(lead["named"]), is_implied=True
                )
        if _NO_ADJECTIVE.fullmatch(first[1].lower()):
            break
    return None


def _one_more(text: str, group: Mention) -> Mention | None:
    """As in "four bugbears sleep while a fifth keeps watch"."""
    nth = _NEXT_ORDINAL.get(group.number.lower())
    pattern = rf"[^.!?]{{0,80}}?[.,;]? ([Aa] {nth}(?: one)?) (?!of )(?:\w+[^s\W]s|is|has)\b"
    found = re.compile(pattern).match(text, group.end) if nth else None
    return found and Mention(*found.span(1), "1", group.kind, is_more=True)


def find_names(text: str, bestiary: Bestiary) -> Iterator[Mention]:
    """Every creature that may be there, however it is put. Its number is "1" or empty."""
    words, at = list(re.finditer(r"[^\W\d_]+(?:-[^\W\d_]+)*", text)), 0
    for index, first in enumerate(words):
        if first.start() < at or spelling(first[0]).partition(" ")[0] not in bestiary.first_words:
            continue
        before = words[index - 1][0].lower() if index else ""
        if first[0].lower() in _ALSO_PLAIN_WORDS and before not in _LEADS_TO_A_CREATURE:
            continue
        for last in reversed(words[index : index + 4]):
            start, end = first.start(), last.end()
            if kind := bestiary.named(text[start:end]):
                at, is_one = end, spelling(text[start:end]) in bestiary.singular
                is_named = text[end : end + 2] == "'s" or _is_creature(text, end, not is_one)
                if is_named and may_be_there(text, start, end):
                    yield Mention(start, end, "1" * is_one, kind)
                break


def find_mentions(text: str, bestiary: Bestiary) -> Iterator[Mention]:
    """Left to right, in text with plain quotes and dashes."""
    found = [_after_count(text, count, bestiary) for count in _COUNTED.finditer(text)]
    found += [_before_count(text, count, bestiary) for count in _COUNT_AFTER.finditer(text)]
    found += [_after_owner(text, owner, bestiary) for owner in _OWNER.finditer(text)]
    found += [_one_more(text, group) for group in found if group and group.kind]
    counted = {at for mention in found if mention for at in range(mention.start, mention.end)}
    subjects = (_as_subject(text, lead, bestiary) for lead in _SUBJECT.finditer(text))
    found += [mention for mention in subjects if mention and mention.end - 1 not in counted]
    at = 0
    for mention in sorted(filter(None, found), key=lambda mention: mention.start):
        if mention.start >= at and not is_absent(text, mention.start, mention.end):
            before, at = text[max(mention.start - 30, 0) : mention.start].lower(), mention.end
            noun = _WORD.match(text, at)
            has_role = noun and (_ROLE.fullmatch(noun[1].lower()) or _TITLE.match(text, at))
            yield mention._replace(
                end=noun.end(1) if noun and has_role and mention.kind else at,
                is_more=mention.is_more
                or bool(_MORE.search(before[-11:] + text[mention.start : at].lower())),
                is_definite=mention.is_definite
                or bool(re.search(r"\b(?:the|these|those|all|if|when|once) $", before)),
                is_leader=mention.number.lower() in ("a", "an", "1")
                and bool(mention.is_leader or _TITLE.match(text, at))
                and not re.search(r"\b(?:including|them|whom|is) $", before),
            )
