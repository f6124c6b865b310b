"""A place's Markdown, divided into read-aloud text, the GM's passages and tables."""

import re
from bisect import bisect_left
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rules.base.errors import Malformed
from rules.base.text import quoted
from rules.readers.adventure import tables
from rules.readers.adventure.markup import Span, bare, cells, line_spans
from rules.readers.adventure.records import Heading, ReadAloud
from rules.readers.adventure.stat_blocks import (
    MOST_STATS,
    StatBlock,
    find_stat_blocks,
    has_too_many_stats,
)
from rules.readers.adventure.wandering import is_wandering

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

DEEPEST = 20
MOST_TABLES = 100
_CONTAINERS = {
    "blockquote_open": 1,
    "blockquote_close": -1,
    "list_item_open": 1,
    "list_item_close": -1,
}
_LEAD = re.compile(r"(?:[> \t]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*+")
_ALOUD = r"(?:read[-_ ]?(?:aloud|out)?|boxed(?:[- ]?text)?|quote|cite|description|flavou?r)"
_FOR_THE_GM = re.compile(
    rf"\[!(?!{_ALOUD}[]|])|[*_]*(?:(?:GM|DM|referee|judge)(?:['’]?s)?(?: notes?| only)?|notes?"
    r"|secret|trap|treasure|tactics)[*_]*(?::|\.\*| [-–—] )|.*?(?:%%|<!--)",
    re.IGNORECASE,
)
_LABEL = re.compile(rf"\[!.*|[*_]*{_ALOUD}[*_]*:[*_]*", re.IGNORECASE)


class Passage(NamedTuple):
    start: int
    end: int
    is_item: bool


class Blocks(NamedTuple):
    read_aloud: list[ReadAloud]
    passages: list[Passage]
    tables: list[tables.Layout]
    stats: list[StatBlock]


@cache
def block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # 2 MB, which a party with no adventure is spared

    # Indented text is still the GM's prose, and so is text between HTML tags.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * DEEPEST + 4})
    return parser.enable("table").disable(["inline", "code", "lheading", "reference"])


def after_lead(text: str, line: Span) -> int:
    lead = _LEAD.match(text, *line)
    return lead.end() if lead else line[0]


def _spoken_lines(text: str, lines: list[Span]) -> int:
    """How many of a quote's lines are for players. One that lacks its `>` is the GM's."""
    for at, line in enumerate(lines):
        start = after_lead(text, line)
        if ">" not in text[line[0] : start] or _FOR_THE_GM.match(text, start, line[1]):
            return at
    return len(lines)


def _read_aloud(text: str, lines: list[Span]) -> ReadAloud:
    said = [text[after_lead(text, line) : line[1]] for line in lines]
    if label := _LABEL.match(said[0]):
        is_title = said[0].startswith("[!") and len(said) > 1 and len(said[0].split()) < 6
        said[0] = said[0] if said[0].startswith("[!") and not is_title else said[0][label.end() :]
    paragraphs = (bare(" ".join(group)) for _, group in groupby(said, bool))
    return ReadAloud(lines[0][0], lines[-1][1], "\n\n".join(filter(None, paragraphs)))


def _too_many(heading: Heading, things: str) -> Malformed:
    return Malformed(f"{quoted(heading.title)} has more than {things}. Add headings to it.")


def divide(heading: Heading, pasted: bool = False) -> Blocks:
    text = heading.markdown
    lines = line_spans(text)
    blocks = Blocks([], [], [], find_stat_blocks(text, heading.name))
    if len(blocks.stats) > MOST_STATS or has_too_many_stats(text):
        raise _too_many(heading, f"{MOST_STATS:,} ACs, HDs and HPs")
    stat_starts = [block.start for block in blocks.stats]
    stat_ends = [block.end for block in blocks.stats]
    depth = items = spoken_to = quoted_to = hint_from = 0
    for token in block_parser().parse(text):
        depth += _CONTAINERS.get(token.type, 0)
        items += token.nesting if token.tag == "li" else 0
        if depth > DEEPEST:
            raise Malformed(f"{quoted(heading.title)} nests lists or quotes over {DEEPEST} deep.")
        first, last = token.map or (0, 0)
        own = lines[max(first, spoken_to) : last] if token.nesting > 0 else []
        if not own:
            continue
        start, end = own[0][0], own[-1][1]
        if token.type == "blockquote_open" and first >= quoted_to:
            quoted_to, own = last, own[: _spoken_lines(text, own)]
            if own and bisect_left(stat_ends, start) == bisect_left(stat_starts, own[-1][1]):
                spoken_to = first + len(own)
                blocks.read_aloud.append(_read_aloud(text, own))
        elif token.type == "table_open" and first >= spoken_to:
            hint = f"{heading.title} {text[hint_from:start][-200:]}"
            hint_from = end
            if table := tables.from_grid(text, own, hint):
                blocks.tables.append(table)
            else:
                spans = (span for line in own[2:] for span in cells(text, *line))
                blocks.passages.extend(Passage(*span, False) for span in spans)
        elif token.type in ("paragraph_open", "heading_open"):
            blocks.passages.append(Passage(after_lead(text, own[0]), end, items > 0))
        if len(blocks.tables) > MOST_TABLES:
            raise _too_many(heading, f"{MOST_TABLES} tables")
    any_prose = pasted or is_wandering(heading)
    if not blocks.tables and (table := tables.from_list(text, heading.title, pasted, any_prose)):
        blocks.tables.append(table)
        blocks.passages[:] = [p for p in blocks.passages if not table.start <= p.end <= table.end]
    return blocks
