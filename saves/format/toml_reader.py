"""Bytes to plain TOML tables, within limits of size and depth."""

import re
from typing import Any

import tomli

from rules.base import limits
from rules.base.text import quoted
from saves.format.migrations import FORMAT
from saves.validation.problems import Newer, Place

DEPTH = 40
TEXT_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{,5}|'[^'\n]*+'?|#[^\n]*"
)
# The parser's time grows with the square of a dotted key, and its memory with a number's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = rf"\.(?:{_KEY_PART}\.){{{DEPTH}}}"
_LONG_NUMBER = r"(?<!\w)\w{1000}"
_TOO_DEEP = f"it is nested more than {DEPTH} deep. Flatten it."
_TOO_LONG = "a number in it is too long. Shorten it."


def parse(data: bytes, place: Place) -> dict[str, Any]:
    check_size(data, place)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise place.refusal(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    document = _tables(text, place)
    _check_depth(document, place)
    return document


def _tables(text: str, place: Place) -> dict[str, Any]:
    if _outside_text(_DEEP_KEY, text):
        raise place.refusal(_TOO_DEEP)
    if len(text) > limits.FILE_BYTES // 10 and _outside_text(_LONG_NUMBER, text):
        raise place.refusal(_TOO_LONG)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise place.refusal(_explained(str(error), text)) from None
    except ValueError:
        raise place.refusal(_TOO_LONG) from None
    except RecursionError:
        raise place.refusal(_TOO_DEEP) from None


def take(document: dict[str, Any], key: str) -> Any:
    """Removes a key, in whatever letter case, and returns its value or None."""
    written = next((k for k in document if k.strip().lower() == key), key)
    return document.pop(written, None)


def take_format(document: dict[str, Any], place: Place, unstated: int = 1) -> int:
    """Removes the format number, and returns it. Raises `Newer` for one that is yet to come."""
    version = take(document, "format")
    if version is None:
        return unstated
    if type(version) is not int or version < 1:
        raise place.at("format").refusal(f"this is not a known format. Write format = {FORMAT}.")
    if version > FORMAT:
        place.report(
            f"it is in format {min(version, limits.NUMBER)}, from a newer tgh; "
            f"this one reads format {FORMAT}. Upgrade tgh to open it."
        )
        raise Newer(place.problems)
    return version


def check_size(data: bytes, place: Place) -> None:
    if len(data) > limits.FILE_BYTES:
        raise place.refusal(f"a file holds up to {limits.FILE_BYTES // 10**6} MB. Split it.")


def _outside_text(pattern: str, text: str) -> bool:
    return bool(
        re.search(pattern, text) and re.search(pattern, re.sub(TEXT_OR_COMMENT, '""', text))
    )


def _check_depth(document: dict[str, Any], place: Place) -> None:
    layer: list[Any] = [document]
    for _ in range(DEPTH):
        layer = [
            part
            for whole in layer
            for part in (whole.values() if type(whole) is dict else whole)
            if type(part) is dict or type(part) is list
        ]
    if layer:
        raise place.refusal(_TOO_DEEP)


def _explained(error: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)
    if not found:
        return f"this is not TOML: {error[:200]}. Close the last quote or bracket."
    why, number = found[1], int(found[2])
    line = text.split("\n", number)[number - 1]
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        fix = "Keep one side of this merge conflict, and remove its markers."
    elif "\0" in line:
        fix = "Save the file as UTF-8."
    elif "\r" in line.rstrip():
        fix = "Its lines end in bare carriage returns. Save it with Unix or Windows line ends."
    elif line.startswith("```"):
        fix = "Remove the Markdown fence."
    elif re.search("[\xa0\u2000-\u200b\u202f\u3000]", line):
        fix = "It has a non-breaking or invisible space. Type an ordinary one."
    elif "overwrite" in why or "twice" in why or "Duplicate" in why:
        fix = "Give each key once in a table."
    elif re.search("[=,[] *[“”‘’]", line):
        fix = "Use straight quotes."
    elif re.search(r"= *[0-9]+,[0-9]", line):
        fix = "Write numbers without commas."
    else:
        fix = 'Write key = value, with "quotes" round text, true or false, and commas in lists.'
    return f"line {number}, {quoted(line)}, is not TOML ({why[:100]}). {fix}"
