"""A verb's report, in the shell."""

import errno
import os
import sys
from collections.abc import Sequence

from rules.base.reports import Line, Report, Section

# The terminal's codes for each tone, and for what `lay_out` calls a title or a header.
_COLOURS = {"good": "32", "bad": "31", "warn": "33", "note": "36", "title": "1;32"}
_STYLES = {"title": "1", "header": "2"}


def told(text: str, **data: object) -> Report:
    """The report of a verb that has one line to say."""
    return Report((Line(0, text, "note"),), data)


def write(text: str | bytes, err: bool = False) -> None:
    """Print a line of text, or bytes as they are. It is no failure if nobody is reading."""
    stream = sys.stderr if err else sys.stdout
    try:
        if isinstance(text, bytes):
            stream.buffer.write(text)
        else:
            stream.write(f"{text}\n")
        stream.flush()
    except OSError as error:
        # Or Python would try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if not err and error.errno not in (errno.EPIPE, errno.EINVAL):
            sys.exit(f"The verb ran, but its output could not be written: {error.strerror}.")


def _styled(text: str, code: str | None) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if code and text else text


def lines(log: Sequence[Line], err: bool = False) -> None:
    plain = os.environ.get("NO_COLOR") or not (sys.stderr if err else sys.stdout).isatty()
    if log:
        codes = {} if plain else _COLOURS
        write("\n".join(_styled(line.text, codes.get(line.tone)) for line in log), err)


def _sections(sections: Sequence[Section]) -> None:
    from tgh_tui.cli.columns import lay_out, terminal_width

    colours = not os.environ.get("NO_COLOR")
    styled = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    codes = (_STYLES | (_COLOURS if colours else {})) if styled else {}
    laid_out = lay_out(sections, terminal_width())
    write("\n".join(_styled(text, codes.get(style)) for text, style in laid_out))


def show(report: Report, as_json: bool, dry_run: bool = False) -> None:
    if as_json:
        import json

        whole = {"log": [line.text for line in report.lines]} | (report.data or {})
        if report.document:
            whole["document"] = report.document
        write(json.dumps(whole, ensure_ascii=False))
        return
    if report.document:
        write(report.document.encode())
        return
    lines(report.lines)
    if report.sections:
        _sections(report.sections)
    if dry_run:
        write("Dry run: nothing was saved.", err=True)
