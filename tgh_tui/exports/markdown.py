"""The screens' sections as Markdown."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from rules.base.quantities import day_and_time
from rules.base.reports import Line, Section
from rules.base.text import clean_lines
from rules.engine.game import Play
from rules.mechanics.characters import creation
from rules.model.party import Character
from rules.views import baggage, sheets
from rules.views.journal import JournalLine, SessionPage
from tgh_tui.exports import licences

# Inline marks, what GitHub would turn into a link, and what would begin a list.
_MARKUP = re.compile(
    r"[\\`*_\[\]|#~$@]|:(?=//)|(?<=www)\.|^[-+](?!\d)|(?:(?<=^\d)|(?<=\d\d))[.)](?= |$)",
    re.IGNORECASE,
)


def escaped(text: str) -> str:
    """One line of Markdown that reads as the text, in a cell, a heading or a paragraph."""
    marked = _MARKUP.sub(r"\\\g<0>", clean_lines(text))
    return html.escape(marked, quote=False).replace("\n", "<br>")


def _table(section: Section) -> str:
    rows = [row.cells for row in section.rows]
    width = max(map(len, rows))

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join([*map(escaped, cells), *[''] * (width - len(cells))])} |"

    return "\n".join([line(section.header), "|---" * width + "|", *map(line, rows)])


def _blocks(sections: Iterable[Section], depth: int) -> list[str]:
    blocks = []
    for section in sections:
        blocks += [f"{'#' * depth} {escaped(section.title)}", escaped(section.text)]
        blocks += [_table(section)] if section.rows else []
    return blocks


def _sheet(play: Play, who: Character, depth: int) -> list[str]:
    heading = Section(who.name, text=creation.title(play, who, race=True))
    return _blocks([heading], depth) + _blocks(sheets.sheet(play, who, who.has_secrets), depth + 1)


def _document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _credit(play: Play) -> list[str]:
    """The notice, and then any licence in a comment, which travels but does not print."""
    licence = licences.full_text(play.book)
    return ["---", escaped(licences.notice(play.book)), licence and f"<!--\n{licence}-->"]


def character(play: Play, who: Character) -> str:
    return _document(_sheet(play, who, 1) + _credit(play))


def party(play: Play) -> str:
    whole = play.party
    first, *rest = sheets.party_sections(play)
    for title, text in (("House rules", ", ".join(whole.house)), ("Notes", whole.notes)):
        rest += [Section(title, text=text)] if text else []
    each = [block for who in whole.characters for block in _sheet(play, who, 2)]
    packs = (baggage.pack_of(play, name) for name in play.hirelings + play.stores)
    each += _blocks(map(baggage.pack_section, packs), 2)
    return _document([*_blocks([first], 1), *_blocks(rest, 2), *each, *_credit(play)])


def log(name: str, lines: Sequence[Line]) -> str:
    blocks = [f"# {escaped(name)}: the log", "" if lines else "Nothing has happened yet."]
    stamped = [(*day_and_time(line.clock).rsplit(" ", 1), line.signed) for line in lines]
    for day, entries in groupby(stamped, lambda entry: entry[0]):
        items = (f"- **{time}** {escaped(text)}" for _, time, text in entries)
        blocks += [f"## {day}", "\n".join(items)]
    return _document(blocks)


def journal(name: str, pages: Sequence[SessionPage], gm: bool) -> str:
    def item(line: JournalLine) -> str:
        time = line.time and f"**{line.time}**"
        aside = ", ".join(filter(None, (line.place, "GM" * (gm and not line.for_players))))
        parts = ("-", time, aside and f"*({escaped(aside)})*", escaped(line.text))
        return " ".join(filter(None, parts))

    blocks = [f"# {escaped(name)}: the journal"]
    for page in (page for page in pages if page.lines):
        blocks += [f"## {escaped(page.title)}", "\n".join(map(item, page.lines))]
    return _document(blocks if blocks[1:] else [*blocks, "Nothing is written yet."])
