"""Tab completion in the shell. Click supplies each shell's script and protocol."""

import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress

from click import Command
from click.shell_completion import CompletionItem, get_completion_class

from rules.base import names
from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.reports import Option
from rules.base.text import unaccented
from rules.verbs import completion
from rules.verbs.call import options_of, read_options
from rules.verbs.kinds import read_game
from rules.verbs.verb import Param, Verb
from saves.home import Home
from saves.session import Session
from tgh_tui.cli import printing
from tgh_tui.cli.shell import APP, COMMANDS, PARTY, WINDOW_VERBS, common_options, find_command
from tgh_tui.cli.verbs import VERBS

# Click's script calls `compdef`, which a plain zsh does not have until `compinit` has run.
_START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }\n"
_TAKE_A_PARTY = (("restore",), ("party", "open"), ("party", "remove"))


def _values(verb: Verb, param: Param | None, args: Sequence[str]) -> list[Option]:
    """What could be the option's value, or with no `param` the verb's next word."""
    words, given, common = read_options(verb, args, common_options(verb))
    session = Session(Home(), VERBS, common.get("party") or None)
    if param is PARTY or (not param and (verb.name, *words) in _TAKE_A_PARTY):
        return [Option(listing.name, None) for listing in session.home.glances()]
    if verb in WINDOW_VERBS:
        return [Option(game, game) for game in GAMES] if param else []
    game = given.get("game")
    play = session.play(session.party_of(read_game(game))[1] if game else None)
    return completion.for_param(play, verb, words, param)


def _candidates(args: list[str], typed: str, quoting: bool) -> list[CompletionItem]:
    verb = find_command(args.pop(0)) if args and not args[0].startswith("-") else APP
    options = {f"--{param.name}": param for param in options_of(verb, common_options(verb))}
    if typed.startswith("--") and "=" in typed:
        name, _, typed = typed.partition("=")
        args.append(name)
    elif typed == "=":  # bash makes a word of it
        typed = ""
    elif args[-1:] == ["="]:
        args.pop()
    param = options.get(args[-1]) if args else None
    if param and param.kind != "flag":
        args.pop()
    else:
        param = None
    if typed.startswith("-") or (verb is APP and not param):
        helps = {name: option.help for name, option in options.items()} | {"--help": ""}
        if not typed.startswith("-"):
            helps = {command.name: command.help for command in COMMANDS}
        return [CompletionItem(name, help=helps[name]) for name in helps if name.startswith(typed)]
    if param.name == "output" if param else verb.name in ("import", "check"):
        return [CompletionItem(typed, "file")]
    found = names.search(typed, _values(verb, param, args))
    # A shell replaces the word with whatever the candidates share, so they should start with it.
    starting = [o for o in found if unaccented(o.label).startswith(unaccented(typed))]
    quote = shlex.quote if quoting else str
    return [CompletionItem(quote(o.label), help=o.detail) for o in starting or found]


def answer_shell(request: str) -> None:
    """Print the script for a request such as `zsh_source`, or `zsh_complete`'s candidates."""
    name, _, wanted = request.partition("_")
    protocol = get_completion_class(name)
    if protocol is None or wanted not in ("source", "complete"):
        sys.exit("_TGH_COMPLETE is bash_source, zsh_source or fish_source.")
    shell = protocol(Command("tgh"), {}, "tgh", "_TGH_COMPLETE")
    if wanted == "source":
        text = (_START_ZSH_COMPLETION if name == "zsh" else "") + shell.source()
    else:
        items = []
        with suppress(Refused):
            # Bash pastes a candidate in as it is. Zsh and fish quote their own.
            items = _candidates(*shell.get_completion_args(), quoting=name == "bash")
        text = "\n".join(map(shell.format_completion, items))
    printing.write(f"{text}\n".encode())
