"""A stretch of Markdown as bare words, each of which remembers where it stood."""

import re
from typing import NamedTuple

from rules.base.text import plain

_MARKUP = re.compile(
    r"(?P<hidden>!\[[^][\n]{0,200}\]\([^()\n]{0,500}\)|\[\^\w{1,20}\]|\[![\w|-]{1,40}\][-+]?"
    r"|(?<!\S)\^[\w-]{1,40}$|\{#[\w-]{1,80}\}|(?<=`)dice: ?)"
    r"|(?P<wiki>!?\[\[(?P<page>[^][|\n]{1,200}?)(?:\\?\|(?P<alias>[^][\n]{1,200}))?\]\])"
    r"|(?P<link>\[(?P<label>[^][]{1,200})\]"
    r"\((?P<url>(?:[^()\n]|\([^()\n]{0,80}\)){0,300}+)\))"
    r"|\\(?P<escaped>[^\w\s]|_)|(?P<entity>&#?\w{1,8};)|(?P<struck>~~[^~\n]{1,200}~~)"
    r"|(?P<space>(?:<br ?/?>|\n[ \t>]*+|[ \t])++)|(?P<times>(?<=[0-9])\*(?=[0-9])|(?<= )\*(?= ))"
    r"|(?P<bold>\*\*|__|</?(?:b|strong)>)|</?[a-z][^<>\n]{0,200}>|[*`]|==|(?<![^\W_])_|_(?![^\W_])",
    re.MULTILINE,
)

Span = tuple[int, int]  # where some text starts, and where it ends


class Link(NamedTuple):
    start: int
    end: int
    target: str
    is_wiki: bool


class Words:
    """`text` has no markup. `links`, `bold` and `italic` are positions in it."""

    def __init__(self, source: str, start: int = 0, end: int | None = None) -> None:
        end = len(source) if end is None else end
        self.links: list[Link] = []
        self.bold: list[Span] = []
        self.italic: list[Span] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self._letters: list[str] = []
        bold_from = italic_from = None
        for found in _MARKUP.finditer(source, start, end):
            self._keep(source, start, found.start())
            start, here = found.end(), len(self._letters)
            if found["bold"]:
                if bold_from is not None:
                    self.bold.append((bold_from, here))
                bold_from = here if bold_from is None else None
            elif found[0] in "*_" and not found["times"]:
                if italic_from is not None:
                    self.italic.append((italic_from, here))
                italic_from = here if italic_from is None else None
            elif words := self._stands_for(found):
                self._letters += words
                self.starts += [found.start()] * len(words)
                self.ends += [found.end()] * len(words)
                if found["wiki"] or found["link"]:
                    target = found["page"] or found["url"]
                    self.links.append(Link(here, len(self._letters), target, bool(found["wiki"])))
        self._keep(source, start, end)
        self.text = "".join(self._letters).rstrip()
        self.plain = plain(self.text)

    def _keep(self, source: str, start: int, end: int) -> None:
        self._letters += source[start:end]
        self.starts += range(start, end)
        self.ends += range(start + 1, end + 1)

    def _stands_for(self, found: re.Match[str]) -> str:
        if found["space"]:
            return " " if self._letters and self._letters[-1] != " " else ""
        if found["entity"]:
            from html import unescape  # whose tables hold half a megabyte

            return "".join(c if c.isprintable() else " " for c in unescape(found[0]))
        if found["wiki"] or found["link"]:
            return bare(found["alias"] or found["label"] or found["page"].rpartition("#")[2])
        return found["escaped"] or found["times"] or ""

    def source_span(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]


def bare(markdown: str) -> str:
    """One line, without markup."""
    if re.search(r"[^\w .,:'()-]|_|  ", markdown):
        return Words(markdown).text
    return markdown.strip()


def line_spans(source: str) -> list[Span]:
    return [line.span() for line in re.finditer(r"(?m)^.*$", source)]


def cells(source: str, start: int, end: int) -> list[Span]:
    """Where each cell of a table's row is."""
    row = source[start:end].rstrip()
    at = start + len(row) - len(row.lstrip("> \t").removeprefix("|"))
    spans = []
    for found in re.finditer(r"\\.|\[\[[^][]{1,200}\]\]|(\|)", row):
        if found[1] and start + found.start() >= at:
            spans.append((at, start + found.start()))
            at = start + found.end()
    return spans if at >= start + len(row) else [*spans, (at, start + len(row))]
