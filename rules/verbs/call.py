"""A verb as someone asked for it, and the parser that the shell and the command bar share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from rules.base import limits, names
from rules.base.errors import Malformed, Misused, Refused
from rules.base.quantities import read_number, read_numbers
from rules.base.reports import Line, Option, Report
from rules.base.text import clean, clean_keeping_layout, fold, listed, quoted
from rules.engine.port import Port, Question
from rules.verbs.verb import COMMON, Param, Verb

if TYPE_CHECKING:
    from pathlib import Path

    from rules.model.party import Party

# A quote opens a phrase only at the start of a word, so that 10' pole needs none.
_WORD_AND_GAP = re.compile(r"""((?:["“][^"“”]*["”]|['‘][^'‘’]*['’])(?=\s|$)|\S+)(\s*)""")
_QUOTED = re.compile(r"""["“]([^"”]*)["”]|['‘]([^'’]*)['’]""")
_OPTION = re.compile(r"(--[a-zA-Z][^\s=]*)(?:=(.*)|\s*)", re.DOTALL)
_ONE_WORD = ("count", "number", "size", "die", "game")


@contextmanager
def blaming(option: str) -> Iterator[None]:
    """Says which option's value a refusal is about."""
    try:
        yield
    except Refused as refusal:
        raise type(refusal)(f"--{option}: {refusal}", plain=refusal.plain) from None


class Call:
    """`words` are the positional arguments, not yet divided up; `given` are those known by name."""

    def __init__(
        self,
        verb: Verb,
        words: Sequence[str] = (),
        given: dict[str, Any] | None = None,
        *,
        common: dict[str, Any] | None = None,
        attended: bool = False,
        real_dice: bool = False,
        selected: str = "",
        typed: bool = False,
        by: str = "",
    ) -> None:
        self.verb, self.words, self.given = verb, list(words), given or {}
        self.selected = selected  # who is meant when no one is named
        self.typed = typed  # its words still have their quotes
        self.by = by  # the character whose player made it. Empty: the GM
        common = common or {}
        self.dry_run = bool(common.get("dry-run"))
        with blaming("dice"):
            dice = read_numbers(common.get("dice") or "")
        with blaming("seed"):
            seed = common.get("seed")
            seed = None if seed is None else read_number(seed, -(2**64), 2**64)
        yes = bool(common.get("yes"))
        self.port = Port(dice, seed, attended=attended, real_dice=real_dice, yes=yes)
        self.save_path: Path | None = None  # of the party that it was first run on
        self.is_waiting = False  # for an answer
        # Once a question has been out: the party that the first was about, and when that was saved.
        self.asked_of: Party | None = None
        self.asked_at = 0
        self.so_far: Sequence[Line] = ()  # the log up to the latest question

    def phrase(self, words: Sequence[str]) -> str:
        return unquoted(words) if self.typed else " ".join(words)

    def run_alone(self) -> Report:
        self.port.rewind()
        report: Report = self.verb.load()(self.port, *self.texts())
        return report

    def texts(self) -> list[str]:
        """The arguments of a verb that needs no party: a word each, and the rest for the last."""
        params, words, texts = self.verb.positional, list(self.words), []
        if words and not params:
            raise wordless(self.verb)
        for param in params:
            text = self.given.get(param.name)
            if text is None:
                taken = len(words) if param is params[-1] else 1
                text, words = self.phrase(words[:taken]), words[taken:]
            if not text and param.ask:
                text = self.port.ask(Question("type", param.ask, read=str.strip), "")
                if not text:
                    raise self.verb.missing(param)
            texts.append(text)
        return texts


def wordless(verb: Verb) -> Misused:
    hint = "Give it alone." if verb.example == verb.name else f"Try: {verb.example}"
    return Misused(f"`{verb.name}` takes no words after it. {hint}")


def unquoted(words: Sequence[str]) -> str:
    """Join the words that `split` gave, without any quotes around the whole."""
    text = "".join(word if word[-1:].isspace() else f"{word} " for word in words).rstrip()
    whole = _QUOTED.fullmatch(text)
    return (whole[1] or whole[2] or "") if whole else text


def split(line: str) -> list[str]:
    """A line's words. One that is followed by new lines or tabs keeps them on its end."""
    if len(line) > limits.TEXT:
        raise Malformed(f"A command takes up to {limits.TEXT:,} characters.")
    line = clean_keeping_layout(line).strip().removeprefix(":")
    # A phone or a word processor turns "--" into a dash.
    found = _WORD_AND_GAP.findall(re.sub(r"(?<= )[—–](?=[a-z]{2})", "--", line))
    words = [word + gap if "\n" in gap or "\t" in gap else word for word, gap in found]
    return words[1:] if words[1:] and words[0] == "tgh" else words


def verb_options(verbs: Sequence[Verb]) -> list[Option]:
    return [Option(verb.name, verb, verb.help, full_names=verb.aliases) for verb in verbs]


def options_of(verb: Verb, common: Sequence[Param] = COMMON) -> list[Param]:
    return [param for param in (*verb.params, *common) if param.option]


def find_option(
    verb: Verb, word: str, common: Sequence[Param] = COMMON, abbreviated: bool = True
) -> Param:
    """The option that a word names, among the verb's own and the `common` ones."""
    params, name = options_of(verb, common), fold(word).lstrip("-")
    found = [param for param in params if param.name == name]
    if abbreviated and not found:
        found = [param for param in params if param.name.startswith(name)]
    if len(found) > 1:
        raise Misused(f"--{name} could be {listed((f'--{p.name}' for p in found), 'or')}.")
    if not found:
        known = listed((f"--{param.name}" for param in params), most=20)
        guess = names.nearest(name, (param.name for param in params))
        hint = f"Did you mean --{guess}?" if guess else f"It takes {known}."
        raise Misused(f"`{verb.name}` has no option {clean(word[:40])}. {hint}")
    return found[0]


def _takes_phrase(param: Param) -> bool:
    return param.kind != "flag" and param.kind not in _ONE_WORD and not param.choices


def _option_value(param: Param, said: Sequence[str], typed: bool) -> str | bool:
    if param.kind == "flag":
        if said:
            raise Misused(f"--{param.name} takes no value. Give it alone, or leave it out.")
        return True
    if not said:
        raise Misused(f"--{param.name} needs a value: {param.usage}.")
    if typed:
        return unquoted(said)
    value = " ".join(said)
    if param.choices and fold(value) not in param.choices:
        raise Misused(f"--{param.name} is {listed(param.choices, 'or')}, not {quoted(value)}.")
    return fold(value) if param.choices else value


def read_options(
    verb: Verb, args: Sequence[str], common: Sequence[Param] = COMMON, typed: bool = False
) -> tuple[list[str], dict[str, Any], dict[str, Any]]:
    """Sort what follows a verb into its words, its own options and the `common` options.

    In a `typed` line an option may be abbreviated, and its value runs on to the next option.
    A shell has quotes of its own, so there a value runs on only once the verb has its words:
    `cast Odo bless --on Goblin 1`, but also `new --class warrior Sir Kay`.
    """
    leading = list(takewhile(lambda arg: not arg.startswith("--"), args))
    has_words = len(leading) >= len(verb.positional)
    words: list[str] = []
    values: list[tuple[Param, list[str]]] = []
    into, runs_on = words, False
    for at, arg in enumerate(args):
        if arg == "--" and not typed:
            words += args[at + 1 :]
            break
        if option := _OPTION.fullmatch(arg):
            param = find_option(verb, option[1], common, abbreviated=typed)
            values.append((param, [] if option[2] is None else [option[2]]))
            into = words if param.kind == "flag" else values[-1][1]
            spare = has_words and param in verb.params and option[2] is None
            runs_on = _takes_phrase(param) and (typed or spare)
        elif not typed and re.fullmatch("-[a-zA-Z]", arg):
            find_option(verb, arg, common, abbreviated=False)  # refuses: none has one letter
        else:
            into.append(arg)
        if into and not runs_on:
            into = words
    given: dict[str, Any] = {}
    shared: dict[str, Any] = {}
    for param, said in values:
        target, value = shared if param in common else given, _option_value(param, said, typed)
        if param.many:
            target.setdefault(param.name, []).append(value)
        else:
            target[param.name] = value
    return words, given, shared


def read_line(line: str, verbs: Sequence[Verb], **context: Any) -> Call:
    """Read a line of the command bar, where a verb may be abbreviated and `-7` is damage."""
    first, *rest = split(line) or [""]
    if re.match(r"[-+][0-9d]", first):
        first, rest = "damage" if first[0] == "-" else "heal", [first[1:], *rest]
    if not first:
        raise Misused("Type a verb, such as: damage brann 5")
    verb: Verb = names.find(first, verb_options(verbs), "verb").value
    words, given, common = read_options(verb, rest, typed=True)
    return Call(verb, words, given, common=common, typed=True, **context)
