"""A verb is data. The keys, palette, command bar, shell, completion and help all read it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal, NamedTuple

from rules.base.errors import Misused


class Param(NamedTuple):
    name: str
    kind: str  # a key of `kinds.KINDS`, or "flag"
    help: str = ""
    option: bool = False
    ask: str = ""  # the question when it is missing, with {} for the first argument, and {item}
    many: bool = False
    choices: tuple[str, ...] = ()

    @property
    def keyword(self) -> str:
        name = self.name.replace("-", "_")
        return f"{name}_" if name in ("class", "for", "as", "all", "format") else name

    @property
    def usage(self) -> str:
        if self.option:
            return f"--{self.name}" + ("" if self.kind == "flag" else f" {self.metavar}")
        return self.name.upper() if self.ask else f"[{self.name.upper()}]"

    @property
    def metavar(self) -> str:
        plain = {
            "count": "N",
            "number": "N",
            "size": "N",
            "money": "GP",
            "payment": "GP",
            "span": "TIME",
            "paste": "TEXT",
        }
        return "|".join(self.choices) or plain.get(self.kind, self.kind.upper())


class Verb(NamedTuple):
    name: str
    handler: str  # "module:function", imported on use
    help: str
    example: str
    params: tuple[Param, ...] = ()
    # "changes" and "reads" get the Play; "files" gets the session and the call; "alone", the port.
    reach: Literal["changes", "reads", "files", "alone"] = "changes"
    aliases: tuple[str, ...] = ()
    group: str = ""
    game: str = ""  # the only game that has it, if any
    is_action: bool = False  # its WHO does it, and so must be able to act
    is_private: bool = False  # the players read nothing of it
    takes_fallen: bool = False  # a plural, as in "goblins", includes those who are down
    takes_party: bool = False  # its WHO may be `party`, and it is then run once for each
    takes_group: bool = False  # its handler gets a plural whole, and is not run once for each

    @property
    def positional(self) -> list[Param]:
        return [param for param in self.params if not param.option]

    @property
    def usage(self) -> str:
        return " ".join((self.name, *(param.usage for param in self.positional)))

    def is_in(self, game: str) -> bool:
        return self.game in ("", game)

    def missing(self, param: Param) -> Misused:
        return Misused(f"{param.name.upper()} is missing. Use: {self.usage}, as in: {self.example}")

    def load(self) -> Callable[..., Any]:
        module, _, function = self.handler.partition(":")
        handler: Callable[..., Any] = getattr(import_module(module), function)
        return handler


def need(name: str, kind: str, ask: str) -> Param:
    return Param(name, kind, ask=ask)


def maybe(name: str, kind: str) -> Param:
    return Param(name, kind)


def option(
    name: str, kind: str, help: str, many: bool = False, choices: tuple[str, ...] = ()
) -> Param:
    return Param(name, kind, help, option=True, many=many, choices=choices)


def flag(name: str, help: str) -> Param:
    return option(name, "flag", help)


def grouped(group: str, *verbs: Verb) -> tuple[Verb, ...]:
    return tuple(verb._replace(group=group) for verb in verbs)


# Every verb takes these, in the shell and in the command bar.
COMMON = (
    option("dice", "text", "Real dice: one number for each NdS term, in order, as in 14,5."),
    option("seed", "number", "Repeatable rolls."),
    flag("yes", "Go ahead despite a rule's warning."),
    flag("dry-run", "Show the result and save nothing."),
)
