"""Tab completion in the shell."""

import os
import shlex
from typing import Any

from click.shell_completion import CompletionItem

from rules import names
from rules.book import GAMES
from rules.errors import Refused
from rules.reports import Option
from rules.verbs import completion
from rules.verbs.verb import Param, Verb
from saves.home import Home
from saves.session import Session
from tgh_tui.verbs import VERBS


def candidates(
    verb: Verb | None, param: Param | None, params: dict[str, Any], typed: str
) -> list[CompletionItem]:
    if verb and (param.name == "output" if param else verb.name in ("import", "check")):
        return [CompletionItem(typed, "file")]
    try:
        session = Session(Home(), VERBS, params.get("party") or None)
        if param and param.name == "party":
            options = [Option(listing.name, None) for listing in session.home.parties()]
        elif verb is None:
            options = [Option(game, game) for game in GAMES]
        else:
            options = completion.for_param(session.play(), verb, params.get("words") or (), param)
    except Refused:
        return []
    # Bash pastes a candidate in as it is, so a name must be quoted; zsh and fish quote their own.
    quote = shlex.quote if os.environ.get("_TGH_COMPLETE", "").startswith("bash") else str
    return [CompletionItem(quote(o.label), help=o.detail) for o in names.search(typed, options)]
