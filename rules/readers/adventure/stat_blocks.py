"""Where the stat lines in some Markdown are, and whose. `stat_line` reads their numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.base import names
from rules.base.text import capitalised, plain
from rules.model.progress import BEFORE_DESCRIPTION
from rules.readers.adventure.amounts import COUNT, STARTS
from rules.readers.adventure.markup import bare, cells

MOST_STATS = 1_000
_SIZES = r"AC|HD|HP|Armou?r Class|Hit Dice|Hit Points"
_OTHERS = (
    r"#? ?AT|Att?k?s?|Attacks?|No\. \w+|Dmg|Dam|Damage|THAC0|MV|Move|Movement|Speed|ML|Morale|SV"
    r"|Saves?|Saving Throws|AL|Alignment|XP|BAB|LUCK|Init|Initiative|LV|Special|NA|TT"
)
_SIZE = re.compile(
    rf"\b(?:(?:{_SIZES})[*_:=|. \t]{{0,9}}[0-9½]|[0-9]+ HP, [0-9]+ (?:Armou?r|STR))", re.I
)
_LABEL = re.compile(rf"(?<![a-z])(?:{_SIZES}|{_OTHERS}|STR)(?![a-z])", re.IGNORECASE)
_GOES_ON = re.compile(rf"[-*+>_| \t]*+({_SIZES}|{_OTHERS})(?:[*_:|]| [-+0-9])", re.IGNORECASE)
# Numbers that come ahead of AC, HD and HP, as ACE's `#:1d6, ` does.
_OPENING = re.compile(
    rf"(?:^|(?<=\()|(?<=[:,.*] ))[*_]{{0,3}}"
    rf"(?:#|INI|{_OTHERS}|Level|Ftr|Clr|M-?U|Thf)[*_:. ]{{0,5}}"
    r"(?:[-+]?[0-9]|(?<=[: ])(?-i:[LNC][GNE]?)\b)(?:(?![.!?] )[^()|]|\([^()]*\))*[,;] ?[*_]*$",
    re.IGNORECASE,
)
_WRAPPED = re.compile(r"\n(?:[a-z]| {2,}+[\w(])")
_BOLD_NAME = re.compile(r"[-+ ]*(\*\*[^*]+\*\*)")
_HEADER = re.compile(r"\|[ *]*(?:HD|Hit Dice|HP)[ *]*(?:\||$)", re.IGNORECASE)
_LEAD = re.compile(r"(?:[> \t]|[-*+] |[0-9-–]{1,7}[.)] |#+ )*+")
_BREAK = re.compile(
    r"(?:\w{3}[.!?][*_]*|\)[,;]|:[*_]*) (?=.*[^\W\d_])|\|(?![^][]*\]\])(?=.*[^\W\d_])"
)
_COUNTED = re.compile(rf"{STARTS}({COUNT})(?: ?x)? (?=[^\W\d])", re.IGNORECASE)
_COUNT_AFTER = re.compile(rf" (?:\(x?({COUNT})\)|x ?([0-9]+))$", re.IGNORECASE)
_EPITHET = re.compile(  # "Morwen the Witch", but not "Meet the Witch"
    r"\b(?!(?:Here|There|Then|Now|Inside|Within|Beyond|Behind|Below|Above|With|And|But|Also|Only"
    r"|Meanwhile|If|When|Use|Meet|Fight|See|Enter|For|From|To|By)\b)[A-Z][\w'-]+ (the) (?=[A-Z])"
)
_CALLED = re.compile(r"\b(?:named|called|known as) (?=[A-Z])")  # "a hobgoblin named Skarr"
_INTRODUCED = re.compile(  # "their boss, Snagtooth", but not "Rat, Giant" or "a wolf, Large"
    r"^(?:(?:Their|His|Her|Its) [a-z' -]+,?|[a-z][a-z' -]*,) "
    r"(?!(?:Lawful|Neutral|Chaotic|Good|Evil|Tiny|Small|Medium|Large|Huge|Giant)\b)"
    r"(?=[A-Z][a-z'-]+(?: (?:the|of|[A-Z][a-z'-]+))*$)"
)
_PROSE = re.compile(
    r"(?:^| )(?:has|have|had|is|are|gives?|grants?|gains?|to|as|with|at|and|of|an?)$"
)
_ASIDE = re.compile(rf"^(?:the|name:) | \((?!x?{COUNT}\))[^()]*\)$", re.IGNORECASE)
# From the next word, which may go on with the sentence, to the end of a paragraph, item or cell.
_DESCRIPTION = re.compile(
    r"[-–—.,:;*_ ]*+\n?[*_]*+((?=[A-Z]|[a-z]+\b)(?:[^\n|]|\n(?![-*+>] |[\s#|]|[0-9]+[.)] ))++)"
)
_LONGEST_DESCRIPTION = 600
_OF_ITS_COMPANY = re.compile(r"^(?:and|or|plus)\b[^.!?]*[.!?]?")
_NOT_OF_IT = re.compile(r"(?:^|(?<=[.\n])) ?[*_]*(?:treasure|loot|exits?)[*_]*:", re.IGNORECASE)
_ANOTHER = re.compile(rf"(?:\(|: |\*\* )[^().]{{0,30}}{_SIZE.pattern}[^().]*,", re.IGNORECASE)
_NO_NAME = re.compile(r"(?:stats?|statistics|stat block|each|monsters?|foes?)?", re.IGNORECASE)


class StatBlock(NamedTuple):
    start: int
    end: int
    name: str  # of one
    number: str  # as written, if it is
    text: str
    said: str  # the count and name, as written


def _block(start: int, end: int, said: str, stats: str) -> StatBlock:
    name, count = said, ""
    if found := _COUNTED.match(plain(said)):
        name, count = said[found.end() :], found[1]
    elif found := _COUNT_AFTER.search(plain(said)):
        name, count = said[: found.start()], found[1] or found[2]
    if count.lower() not in ("", "1", "a", "an", "one"):
        name = names.singular(name)
    elif called := _CALLED.search(name) or _INTRODUCED.match(name):
        name = name[called.end() :]
    name = capitalised(name)
    return StatBlock(start, end, name, count, f"{name}: {stats}", said)


def _closing_bracket(text: str, start: int) -> int | None:
    depth = 1
    for found in re.finditer(r"[()]|\n\n", text[start : start + 1000]):
        depth += 1 if found[0] == "(" else -1
        if depth == 0:
            return start + found.end()
    return None


def _line_end(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)


def _block_end(text: str, start: int) -> int:
    """A block runs on over wrapped lines, and over lines that each give another number."""
    end = _line_end(text, start)
    seen = {label.lower() for label in _LABEL.findall(text, start, end)}
    while end < len(text) and end - start < 2000:
        after = _line_end(text, end + 1)
        if not text[end:after].strip("\n >|:-"):
            after = _line_end(text, after + 1)
        elif text[end - 3 : end].rstrip()[-1:] in ",;" or _WRAPPED.match(text, end):
            names_another = _SIZE.search(text, end, after) and _BREAK.search(text[end:after][:80])
            if not names_another:
                end = after
                continue
        found = _GOES_ON.match(text[end:after].lstrip("\n >|:-"))
        if not found or found[1].lower() in seen:
            break
        seen.add(found[1].lower())
        end = after
    return end


def _name_start(before: str, in_prose: bool) -> int:
    """Where the creature's count and name begin, in the words before its numbers."""
    lead = _LEAD.match(before)
    start = max([lead.end() if lead else 0, *(found.end() for found in _BREAK.finditer(before))])
    if in_prose or len(_said(before[start:]).split()) > 5:
        for pattern in (_COUNTED, re.compile(r"(?i)\bthe |\*\*(?=\w)")):
            found = list(pattern.finditer(plain(before).replace("*", " "), start))
            if found and len(before[found[-1].start() :].split()) <= 6:
                named = _EPITHET.search(before, start)
                is_epithet = named and named.start(1) == found[-1].start()
                return named.start() if named and is_epithet else found[-1].start()
        if bold := re.search(r"\*\*[^*]+\*\*\W*$", before):
            return max(start, bold.start())
    return start


def _said(markdown: str) -> str:
    words = bare(markdown).strip(" :;,.-–—([|")
    return _ASIDE.sub("", words)


def _description(text: str, start: int) -> str:
    """What follows the brackets of a stat line, where ACE prints a creature's specials."""
    found = _DESCRIPTION.match(text, start, start + _LONGEST_DESCRIPTION)
    words = _NOT_OF_IT.split(found[1])[0] if found else ""
    if another := _ANOTHER.search(words):
        sentences = re.match(r"(?s).*(?:[.!?] |\n)", words[: another.start()])
        words = sentences[0] if sentences else ""
    return capitalised(" ".join(_OF_ITS_COMPANY.sub("", bare(words)).split()))


def _in_lines(text: str, title: str) -> Iterator[StatBlock]:
    at = 0
    while found := _SIZE.search(text, at):
        window = max(at, found.start() - 200)
        line = max(text.rfind("\n", window, found.start()) + 1, window)
        before, first, at = text[line : found.start()], found.start(), found.end()
        if opening := _OPENING.search(before):
            before, first = before[: opening.start()], line + opening.start()
        closed = _closing_bracket(text, first) if before.rstrip("*_ ").endswith("(") else None
        start = line + _name_start(before, bool(closed))
        said = _said(text[start:first])
        if (bold := _BOLD_NAME.match(before)) and "," in said:  # then words that describe it
            start, said = line + bold.start(1), _said(bold[1])
        if _PROSE.search(said) or len(said.split()) > 6:
            continue
        end = closed or _block_end(text, first)
        stats = text[first : end - 1 if closed else end]
        labels = {label.lower() for label in _LABEL.findall(stats[:2000])}
        if len(labels) < 2 and not (labels == {"hd"} and said):
            at = end
            continue
        if _NO_NAME.fullmatch(said):
            above = text[max(window, line - 100) : line].rstrip("\n >|:-_*").rpartition("\n")[2]
            said, start = _said(above.lstrip("#> ")), line
            if not 0 < len(said.split()) <= 5 or above[-1] in ".!?":
                said = title
        lines = (bare(row).strip("-+>|: ").replace(" | ", " ") for row in stats.split("\n"))
        joined = "\n".join(filter(None, lines))
        opens_its_line = _LEAD.fullmatch(text[line:start].rstrip("*_"))
        if closed and opens_its_line and (description := _description(text, closed)):
            joined += BEFORE_DESCRIPTION + description
        at = start + len(text[start:end].rstrip("| "))
        yield _block(start, at, said, joined)


def _in_rows(text: str) -> Iterator[StatBlock]:
    """A table with a column for each number, and a row for each creature."""
    labels: list[str] = []
    for row in re.finditer(r"(?m)^.*$", text):
        if "|" not in row[0] or len(row[0]) > 2000:
            labels = []
            continue
        values = [bare(text[slice(*span)]) for span in cells(text, *row.span())]
        if _HEADER.search(row[0]) and not re.search("[1-9]", row[0]):
            labels = values if sum(bool(_LABEL.fullmatch(v)) for v in values) > 1 else []
        elif (
            labels and values and re.search("[0-9]", row[0]) and re.search("[A-Za-z]{3}", values[0])
        ):
            pairs = [f"{a} {b}" for a, b in zip(labels, values, strict=False) if b]
            if not _LABEL.fullmatch(labels[0]):
                yield _block(*row.span(), values[0], ", ".join(pairs[1:]))


def has_too_many_stats(markdown: str) -> bool:
    return len(_SIZE.findall(markdown)) > MOST_STATS


def find_stat_blocks(markdown: str, title: str) -> list[StatBlock]:
    """In order. One that has no name takes the heading's."""
    if has_too_many_stats(markdown):
        return []
    found = [*_in_lines(markdown, title), *(_in_rows(markdown) if _HEADER.search(markdown) else ())]
    blocks: list[StatBlock] = []
    for block in sorted(found):
        if block.name and (not blocks or blocks[-1].end <= block.start):
            blocks.append(block)
    return blocks
