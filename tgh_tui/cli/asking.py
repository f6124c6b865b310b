"""A rule's question, put to someone at a shell prompt."""

from collections.abc import Sequence
from typing import Any

import click

from rules.base import names
from rules.base.errors import Refused
from rules.base.reports import Line
from rules.base.text import clean_keeping_layout
from rules.engine.port import Question
from rules.engine.replies import Reply, answer_in
from tgh_tui.cli import printing

_MOST_LISTED = 40


def _is_listed_number(question: Question, text: str) -> bool:
    return text.strip() in map(str, range(1, min(len(question.options), _MOST_LISTED) + 1))


def _place(question: Question, text: str) -> int:
    """Of the option that was typed, by its number or its name."""
    options = question.options
    if _is_listed_number(question, text):
        return int(text) - 1
    return options.index(names.find(text, options, "choice"))


def _read(question: Question, text: str) -> Any:
    if question.kind == "several":
        places = tuple(_place(question, part) for part in text.split(",") if part.strip())
        return answer_in(Reply(places), question) or question.chosen
    if question.read and not (
        _is_listed_number(question, text) or names.matches(text, question.options)
    ):
        return answer_in(Reply(text=text), question)
    return answer_in(Reply((_place(question, text),)), question)


def ask(question: Question, so_far: Sequence[Line]) -> Any:
    """Show the last of the log, and ask until the answer can be read."""
    printing.lines(so_far[-3:], err=True)
    try:
        return _prompt(question)
    except click.Abort:
        raise Refused("\nNothing was changed.") from None


def _prompt(question: Question) -> Any:
    if question.kind == "confirm":
        if not click.confirm(f"{question.text} Go ahead?", err=True):
            raise Refused("Nothing was changed.")
        return True
    for number, option in enumerate(question.options[:_MOST_LISTED], 1):
        mark = "*" if option.value in question.chosen else " "
        click.echo(f"{number:>3}{mark} {option.label}  {option.detail}".rstrip(), err=True)
    if len(question.options) > _MOST_LISTED:
        click.echo(f"     and {len(question.options) - _MOST_LISTED} more: type a name", err=True)
    default = "1" if question.kind == "choose" else question.current
    hint = "separate several with commas" if question.kind == "several" else question.hint
    prompt = f"{question.text}{f' ({hint})' if hint else ''}"
    while True:
        text = click.prompt(prompt, default, show_default=bool(default), err=True)
        try:
            return _read(question, clean_keeping_layout(text))
        except Refused as refusal:
            click.echo(str(refusal), err=True)
