"""Comments typed in a file, carried over when it is rewritten.

A comment belongs to a record (a character, a foe, a pack's entry), and within it to the key, item
or list member that it stands above or beside.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import tomli

from rules.base.text import clean, fold
from rules.model.party import Party, renames
from saves.format.toml_reader import TEXT_OR_COMMENT
from saves.validation.cleaning import key_of

Anchor = tuple[str, ...]  # ("items", "torch", "count"); empty for the record's own header
RecordKey = tuple[str, str]  # ("characters", "Odo")
_TOP: RecordKey = ("", "")
# Compiled on use, since most files have no comments.
_LINE = rf"((?:(?!#)(?:{TEXT_OR_COMMENT})|[^\n#\"']++)*+)(#[^\n]*)?\n?"
_WITHOUT_COMMENTS = rf"(?:[^#\"']++|(?!#)(?:{TEXT_OR_COMMENT}))*+"  # though its texts have a #
_OWN_RECORD = r"(fight|homebrew)\.(?!labels)\w+|\w+"
_KEY = r"""\s*["']?([^=\["'{\n]+)["']?\s*="""
_NAME = r"""(?i)\bname["']?\s*=\s*(["'])((?:\\.|.)*?)\1"""


class Comment(NamedTuple):
    anchor: Anchor
    text: str
    beside: bool  # else on a line of its own, above


Comments = dict[RecordKey, list[Comment]]


class _Statement(NamedTuple):
    code: str  # one line, but for the line ends in a string
    comment: str
    header: str = ""
    key: str = ""
    member: str = ""  # of the list that `key` opened on an earlier line


def read_comments(data: bytes) -> Comments:
    """Returns the comments of a file that parses."""
    text = data.decode("utf-8-sig").replace("\r\n", "\n") if b"#" in data else ""
    if not text or re.fullmatch(_WITHOUT_COMMENTS, text):
        return {}
    found: Comments = {}
    waiting: list[str] = []
    for record, anchor, statement in _anchored(text):
        if not statement.code.strip():
            waiting += filter(None, [statement.comment])
        elif waiting or statement.comment:
            comments = found.setdefault(record, [])
            comments += [Comment(anchor, text, False) for text in waiting]
            comments += [Comment(anchor, statement.comment, True)] if statement.comment else []
            waiting = []
    if waiting:
        found["end", ""] = [Comment((), text, False) for text in waiting]
    return found


def join_records(records: list[tuple[RecordKey, bytes]], comments: Comments) -> bytes:
    """Returns the file, with its comments in place. Those of a record that has gone come last."""
    blocks, left = [block for _, block in records], []
    keys = enumerate(key for key, _ in records) if comments else ()
    numbers = {(kind, fold(name)): number for number, (kind, name) in keys}
    for (kind, name), own in comments.items():
        if (number := numbers.get((kind, fold(name)))) is not None:
            blocks[number] = _with_comments(blocks[number].decode(), own).encode()
        else:
            left += [_displaced(comment, name) for comment in own]
    return b"\n".join([*blocks, *filter(None, ["".join(left).encode()])])


def follow_renames(comments: Comments, before: Party, after: Party) -> Comments:
    """Returns the comments, under the new name of any creature that was renamed."""
    if not (comments and (renamed := renames(before, after))):
        return comments
    followed: Comments = {}
    for (kind, name), own in comments.items():
        followed.setdefault((kind, renamed.get(name, name)), []).extend(own)
    return followed


def _displaced(comment: Comment, *owner: str) -> str:
    """Returns a line that says what the comment was about, now that it is not there to see."""
    about = clean(", ".join(filter(None, (*owner, *comment.anchor))))
    return f"# ({about}) {comment.text[1:].strip()}\n" if about else f"{comment.text}\n"


def _with_comments(record: str, comments: list[Comment]) -> str:
    anchored = list(_anchored(record))
    lines = [statement.code for *_, statement in anchored]
    numbers = {anchor: n for n, (_, anchor, _) in reversed(list(enumerate(anchored)))}
    above, beside = [""] * len(lines), [""] * len(lines)
    for comment in comments:
        nearest = comment.anchor
        while nearest and nearest not in numbers:
            nearest = nearest[:-1]
        number = numbers.get(nearest, 0)
        if nearest != comment.anchor:
            above[number] += _displaced(comment._replace(anchor=comment.anchor[len(nearest) :]))
        elif comment.beside:
            beside[number] += f"  {comment.text}"
        else:
            above[number] += f"{comment.text}\n"
    return "".join(f"{a}{line}{b}\n" for a, line, b in zip(above, lines, beside, strict=True))


def _statements(text: str) -> Iterator[_Statement]:
    depth, key = 0, ""
    for line in re.finditer(_LINE, text):
        if not line[0]:
            return
        code, comment = line[1], (line[2] or "").rstrip()
        if depth:
            name = re.search(_NAME, code)
            member = name[2] if name else code.strip(" \t,]\"'")[:60]
            yield _Statement(code, comment, key=key, member=fold(member))
        elif code.lstrip().startswith("["):
            path = (key_of(part.strip(" \t[]\"'")) for part in code.split("."))
            yield _Statement(code, comment, header=".".join(path))
        else:
            key = key_of(found[1]) if (found := re.match(_KEY, code)) else ""
            yield _Statement(code, comment, key=key)
        bare = re.sub(TEXT_OR_COMMENT, "", code) if re.search(r"[][{}]", code) else ""
        depth += bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")


def _anchored(text: str) -> Iterator[tuple[RecordKey, Anchor, _Statement]]:
    """Gives an item one anchor, whether it is written inline or under a header of its own."""
    headers = 0

    def table_number(statement: _Statement) -> int:
        nonlocal headers
        headers += bool(statement.header)
        return headers

    record, within = _TOP, tuple[str, ...]()
    for _, group in groupby(_statements(text), table_number):
        table = list(group)
        if header := table[0].header:
            name = _table_name(table)
            if re.fullmatch(_OWN_RECORD, header):
                record, within = (header, name), ()
            else:
                path = header.removeprefix(f"{record[0]}.").split(".")
                parent = within[:2] if len(path) > 1 and within[:1] == (path[0],) else ()
                within = (*parent, *path[bool(parent) :], *filter(None, [fold(name)]))
        for statement in table:
            yield record, (*within, *filter(None, (statement.key, statement.member))), statement


def _table_name(table: list[_Statement]) -> str:
    for key in ("name", "id", "session"):
        for statement in table:
            if statement.key == key and not statement.member:
                return str(*tomli.loads(statement.code).values())
    return ""
