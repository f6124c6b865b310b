"""Creatures that a sentence counts, as opposed to those that it only speaks of."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rules.base.names import singular
from rules.base.text import unaccented
from rules.model.entries import Monster
from rules.readers.adventure.amounts import COUNT, STARTS


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_WORD = re.compile(r" ([^\W\d_]+(?:-[^\W\d_]+)*)(,?)")
_COUNTED = re.compile(rf"{STARTS}({COUNT})(?: \([0-9d+-]{{1,9}}\))?(?: ?x)?(?= )", re.IGNORECASE)
_OWNER = re.compile(
    rf"\b(?:and|with|by|beside|rides?|riding|on) (his|her|their)(?= (?!{COUNT} ))", re.IGNORECASE
)
_COUNT_AFTER = re.compile(rf"(?: \((?:x ?)?({COUNT})\)| x ?([0-9]{{1,4}})\b)", re.IGNORECASE)
_NO_ADJECTIVE = re.compile(
    _any_of(
        "of the a an and or to in on at by for from with if as is are was that when while per than "
        "no each every into dead slain stuffed carved painted toy wooden marble petrified fake "
        "feet foot ft hp hd xp gp sp cp damage chance time before after but then where until "
        r"against vs \w+[^su]s"
    )
)
_THING = re.compile(
    _any_of(
        "skull bone corpse body bodies carcass head hide skin pelt fur tooth teeth ear claw egg "
        "statue statuette idol mask carving painting track print footprint trail nest lair den "
        "camp cave hole tunnel raid arrow spear sword dagger blade knife helm helmet "
        "shield banner drum song voice word name scale feather gland blood dung trap bite coin "
        "figurine skeleton tribe village costume puppet hoard motif tapestry hill mound wing"
    )
    + "s?"
)
_THING_OR_VERB = re.compile(
    _any_of("hide camp nest lair den tunnel raid track trail trap bite claw drum head hoard shield")
    + "(s?)"
)
_HAS_A_VERB = re.compile(r"\b(?:holds?|contains?|has|have|are|is) (?!.*\b(?:where|while|but)\b)")
_ROLE = re.compile(
    _any_of("archer guard warrior scout raider sentrie soldier rider worker slave hunter lookout")
    + "s"
)
_SPOKEN_OF = re.compile(
    r"(?:\b(?:tracks|prints|footprints|bones|bod(?:y|ies)|corpses?|remains|statues?|carvings?|"
    r"paintings?|pictures?|images?|murals?|skulls?|heads?|shape|form|size|signs?|rumou?rs?|tales?|"
    r"smell|stench|likeness) of|\b(?:like|resembl\w+|depict\w+|than|casts?|(?:killed|slain|left|"
    r"made|dug|eaten|gnawed) by|room|area|level|page|dc)) $"
)
_COMMON = _any_of(
    "orc kobold gnoll troll zombie skeleton bandit brigand cultist rat spider wolf wolve stirge "
    "wraith ghost vampire minotaur lizardman lizardmen troglodyte snake goblin hobgoblin ghoul "
    "ogre bugbear wight harpy harpie mummy mummie dragon gargoyle owlbear ooze mimic imp hydra "
    "wyvern lich golem demon elemental acolyte berserker beetle centipede scorpion ghast specter"
)
_ACTS = re.compile(r" (?:attack|lurk|guard|ambush|prowl|patrol|sleep|charge|hunt)\b")
_MORE = re.compile(r"\b(?:more|other|another|additional|further|extra|second)\b")


class Kind(NamedTuple):
    name: str
    monster: str = ""
    stat_line: str = ""


class Mention(NamedTuple):
    start: int
    end: int
    number: str  # as written, and empty for "their wolves"
    kind: Kind | None  # unless it is unknown
    is_more: bool = False  # "2 more goblins"
    is_definite: bool = False  # "the 2 goblins"
    guess: str = ""


def _plurals(name: str) -> Iterator[str]:
    yield from (f"{name}s", f"{name}es")
    for one, many in (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("us", "i")):
        if name.endswith(one):
            yield name.removesuffix(one) + many
    if name.endswith("ouse"):
        yield f"{name[:-4]}ice"
    if " of " in name:
        yield name.replace(" of ", "s of ", 1)


def spelling(name: str) -> str:
    return unaccented(name).replace("-", " ")


class Bestiary:
    """Creatures by any of their names. The adventure's own win over the book's."""

    def __init__(self, monsters: Iterable[Monster], own: Iterable[Kind]) -> None:
        named = [
            (spelling(name), Kind(monster.name, monster.id))
            for monster in monsters
            for name in (*monster.aliases, monster.name)
        ]
        named += [(spelling(kind.name), kind) for kind in reversed(list(own))]
        self.singular = dict(named)
        self.plural = {form: kind for name, kind in named for form in _plurals(name)}
        self.plural |= {spelling(singular(k.name)): k for _, k in named if k.stat_line}
        self._guesses: dict[str, str] = {}

    def named(self, words: str) -> Kind | None:
        return self.singular.get(spelling(words)) or self.plural.get(spelling(words))

    def guess(self, word: str) -> str:
        """The creature that a word is a slip for."""
        if word not in self._guesses and len(word) > 4 and len(self._guesses) < 5_000:
            forms = (form for form in (*self.singular, *self.plural) if form[:2] == word[:2])
            close = get_close_matches(word, [form for form in forms if len(form) > 4][:50], 1, 0.85)
            self._guesses[word] = kind.name if close and (kind := self.named(close[0])) else ""
        return self._guesses.get(word, "")


def _words_after(text: str, at: int) -> list[re.Match[str]]:
    words: list[re.Match[str]] = []
    while len(words) < 7 and (word := _WORD.match(text, at)):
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
    for skipped, first in enumerate(words[:4]):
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
                return Mention(count.start(), last.end(1), count[1], kind)
        word, end = first[1].lower(), first.end(1)
        if not unknown and _is_creature(text, end, several):
            many = several and word.endswith(("s", "men"))
            guess = bestiary.guess(word) if many or not (several or word.endswith("s")) else ""
            if guess or re.fullmatch(f"{_COMMON}s?", word) or (many and _ACTS.match(text, end)):
                unknown = Mention(count.start(), end, count[1], None, guess=guess)
        if _NO_ADJECTIVE.fullmatch(word) or (first[2] and unknown):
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
            return Mention(word.start(), count.end(), count[1] or count[2], kind)
    return None


def find_mentions(text: str, bestiary: Bestiary) -> Iterator[Mention]:
    """Left to right, in text with plain quotes and dashes."""
    found = [_after_count(text, count, bestiary) for count in _COUNTED.finditer(text)]
    found += [_before_count(text, count, bestiary) for count in _COUNT_AFTER.finditer(text)]
    found += [_after_owner(text, owner, bestiary) for owner in _OWNER.finditer(text)]
    at = 0
    for mention in sorted(filter(None, found), key=lambda mention: mention.start):
        before = text[max(mention.start - 30, 0) : mention.start].lower()
        if mention.start >= at and not _SPOKEN_OF.search(before):
            at = mention.end
            yield mention._replace(
                is_more=bool(_MORE.search(before[-11:] + text[mention.start : at].lower())),
                is_definite=mention.is_definite
                or bool(re.search(r"\b(?:the|these|those|all|if|when|once) $", before)),
            )
