"""Ranges, labels, and the words of books and other tools, put into plain dice notation."""

import re

from rules.base.errors import Malformed
from rules.base.text import SMALL_NUMBERS, quoted

_USUAL_SIDES = (100, 20, 12, 10, 8, 6, 4)
_COUNT = rf"(?: ([0-9]+|{'|'.join(SMALL_NUMBERS)})\b)?"
_HANDFUL = r"(?<![0-9a-z])([0-9]*d[0-9]+)"
_AND = r",? ?\(?(?:and |with |at )?"
_RESPELT = (
    (r"^(?:[/!](?:r|roll|gr|gmroll)|roll|output) ", ""),
    (r"^\[\[(?:/r )?(.*)\]\]$", r"\1"),
    (r"(?<=[0-9)])\.$", ""),
    ("÷", "/"),
    ("[·✕✖]", "x"),
    (r"\bplus\b", "+"),
    (r"\bminus\b", "-"),
    (r"\btimes(?= [0-9d(])", "x"),
    (r"\bdivided by\b", "/"),
    (r"\[?\b(highest|lowest) ([0-9]+) of ([0-9]*d[0-9]+)\]?", lambda m: f"{m[3]}k{m[1][0]}{m[2]}"),
    (r"\[explode ([0-9]*d[0-9]+)\]", r"\1!"),
    (r"\bexploding ([0-9]*d[0-9]+)", r"\1!"),
    (rf"{_HANDFUL} ?- ?([lh])\b", r"\1d\2"),
    (r",? exploding\b", "!"),
    (r",? (?:and )?re-?roll(?:ing)? (?:1'?s|ones)( once)?\b", lambda m: "ro1" if m[1] else "r1"),
)
_KEEP_IN_WORDS = (
    rf",? (?:and )?(drop|discard|keep|take)(?:ping|ing)?(?: the)?{_COUNT} "
    rf"(low(?:est|er)?|worst|high(?:est|er)?|best){_COUNT}(?: die| dice)?\b"
)
_EDGE = rf"(?<![0-9a-z])1?d([0-9]+)((?: ?[-+] ?[0-9]+)*){_AND}(adv|dis|disadv)(?:antage)?\b\)?"
_PAIR = r"(?<![^-+x*/( ])(?<!d )([0-9]+)(-| to )([0-9]+)(?![0-9.]| ?d[0-9%f{])"
# In a label, these would mean that the roll is not the one that was read.
_CHANGES_THE_ROLL = (
    r"[0-9]|\b(?:per|each|every|or|twice|thrice|times|doubled?|tripled?|half|halved|less|min|max"
    r"|minimum|maximum|(?:drop|keep|re-?roll|explod|discard)\w*|highest|lowest|best|worst"
    r"|(?:dis)?adv(?:antage)?|dis|dozen|hundred|thousand|million|k|x|d|round(?:ed)? up)\b"
)


def dice_for_range(low: int, high: int) -> str:
    """The usual dice with exactly this range: no bonus if possible, and then the fewest."""
    if high <= low:
        raise Malformed(f"{low}-{high} is not a range. Put the lower number first, as in 2-8.")
    # 30-300 is 3d10 x 10, since nobody rolls thirty dice.
    scale = next((n for n in (10_000, 1_000, 100, 10) if low % n == high % n == 0), 0)
    if low >= 20 and scale and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low // scale}d{high // low}x{scale}"
    width = high - low
    fits = [(width // (n - 1), n) for n in _USUAL_SIDES if width % (n - 1) == 0]
    usual = [(count, sides) for count, sides in fits if count == low <= 100 or count <= min(low, 6)]
    other = (low, 3) if high == 3 * low and low <= 10 else (1, width + 1)
    count, sides = min(usual, key=lambda fit: fit[0] != low, default=other)
    if sides in (66, 666):  # which would be read as digits
        return f"1d{{{low}..{high}}}"
    return f"{count}d{sides}{f'{low - count:+}' if low != count else ''}"


def _ranges_as_dice(text: str) -> str:
    """A pair is a range alone, in brackets or at the start. After dice, `2-3` is a subtraction."""
    alone = re.fullmatch(r"([0-9]+) ?(?:-|to|\.\.) ?([0-9]+)", text)
    if alone and (int(alone[1]) < int(alone[2]) or "-" not in text):
        return dice_for_range(int(alone[1]), int(alone[2]))
    no_dice, seen = not re.search(r"d ?[0-9%f{]", text), False

    def as_dice(pair: re.Match[str]) -> str:
        nonlocal seen
        low, high, before = int(pair[1]), int(pair[3]), text[: pair.start()]
        set_apart = before[-1:] == " " or (before[-1:] in "x*" and low == 1)
        meant = pair[2] != "-" or before[-1:] in ("", "(") or (no_dice and (seen or set_apart))
        if low >= high or not meant:
            return pair[0]
        seen, dice = True, dice_for_range(low, high)
        scaled = re.search("[-x*/] ?$", before) or re.match(" ?[x*/]", text[pair.end() :])
        return f"({dice})" if scaled and not re.fullmatch("[0-9d]+", dice) else dice

    return re.sub(_PAIR, as_dice, text)


def _keep_suffix(said: re.Match[str]) -> str:
    count = said[2] or said[4] or "1"
    end = "l" if said[3][0] in "lw" else "h"
    return f"{'d' if said[1][0] == 'd' else 'k'}{end}{SMALL_NUMBERS.get(count, count)}"


def respelt(text: str, worded: bool) -> tuple[str, str]:
    """Folded text as notation, and its labels. Only if `worded` are bare words a label."""
    labels: list[str] = []

    def set_aside(label: re.Match[str]) -> str:
        labels.append(label[1].strip())
        return ""

    def set_aside_words(label: re.Match[str]) -> str:
        if re.search(_CHANGES_THE_ROLL, label[1]):
            raise Malformed(
                f"Cannot tell what {quoted(label[1])} does to the roll. "
                "Write it as dice, such as 4d6dl1 or 2d6 x 10, or put a mere label in [brackets]."
            )
        return set_aside(label)

    text = re.sub(r'(?: #|#(?! ?[0-9d])| named (?="))"?([^"]*)"?$', set_aside, text)
    for pattern, replacement in _RESPELT:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=\S) ?\[([^\[\]]*)\]", set_aside, text)
    text = re.sub(_KEEP_IN_WORDS, _keep_suffix, text)
    text = re.sub(_EDGE, lambda m: f"2d{m[1]}k{'h' if m[3] == 'adv' else 'l'}1{m[2]}", text)
    if worded:
        word = r"(?!(?:x|to|k[hl]?|d[hl]?) ?(?:[0-9%{(]|d[0-9%])|(?:k[hl]|d[hlf])\b)[^\W\d_]+"
        words = rf"{word}(?:(?:[-']|,? ){word})*"
        text = re.sub(rf"^({words}): ", set_aside_words, text)
        text = re.sub(r" \(([^\W\d_]{2}[^()]*)\)", set_aside_words, text)
        text = re.sub(
            rf"(?:(?<=[0-9%)!}}lhf]),? |(?<=[0-9])(?=(?:[gscep]p|hp|xp|ft)\b))({words})"
            r"(?= ?[-+x*/)]| ?$)(?![^\W\d_])",
            lambda m: set_aside_words(m) if re.search("[0-9%]|df", text[: m.start()]) else m[0],
            text,
        )
    return _ranges_as_dice(text.strip()), ", ".join(filter(None, labels))
