"""The verbs that need files, joined to the party's own."""

from rules.verbs import adventure_catalog, catalog, journal_catalog
from rules.verbs.verb import Param, Verb, flag, grouped, maybe, need, option

PARTY_ACTIONS = ("open", "new", "remove", "back")


def _verb(name: str, handler: str, help: str, example: str, *params: Param) -> Verb:
    return Verb(name, f"tgh_tui.cli.{handler}", help, example, params, "files")


# fmt: off
VERBS = (
    *catalog.VERBS,
    *grouped(
        "Adventures",
        _verb("adventure", "adventures:adventure", "Open a Markdown file, `example` or `solo`; with none, list the places.", "adventure example",
              maybe("file", "text"), option("copy", "text", "Write the example to this file, to make it your own."),
              flag("close", "Put the open one aside.")),
    ),
    *adventure_catalog.VERBS,
    *journal_catalog.VERBS,
    *grouped(
        "Parties and files",
        _verb("undo", "history:undo", "Take back the last change.", "undo"),
        _verb("redo", "history:redo", "Put back what was undone.", "redo"),
        _verb("log", "history:log", "Show the log.", "log --lines 20",
              option("lines", "count", "How many of the latest lines. The default is 200.")),
        _verb("back", "history:back", "Bring back a removed character.", "back Pim", maybe("name", "text")),
        _verb("restore", "history:restore", "Put back a broken save's last good version, keeping the broken one.",
              "restore", maybe("party", "text")),
        _verb("list", "parties:list_", "List every party.", "list"),
        _verb("party", "parties:party", "Open a party, make a new one, remove one, or bring one back.", "party new Second Company",
              Param("action", "text", choices=PARTY_ACTIONS), maybe("name", "text"), option("game", "game", "The new party's game.")),
        _verb("export", "exporting:export", "Write out a character, the party, the log or the journal.", "export Brann --format markdown",
              maybe("who", "character"), option("format", "text", "The default is toml, or what --output ends in.", choices=("toml", "markdown", "html")),
              option("output", "text", "The file to write, in place of standard output."), flag("log", "The log, as Markdown."),
              flag("journal", "The journal, as Markdown."),
              flag("gm", "Include what is the GM's: secrets, notes, foes, and the whole log or journal.")),
        _verb("import", "importing:import_", "Bring in an exported character or party, or a CSV of monsters or gear.", "import brann.toml",
              need("file", "text", "The file to import"), option("game", "game", "A spreadsheet's game, if not the party's.")),
        _verb("keep", "keeping:keep", "Keep a custom foe or item in your homebrew, for any party.", "keep Cave Troll",
              maybe("name", "text")),
        Verb("serve", "tgh_tui.launch:serve", "Put the players' sheets on their phones.", "serve --port 0", (
            option("host", "text", "The address to listen on. The default is this computer's on the local network."),
            option("port", "size", "The port. 0 is any that is free."), flag("new-code", "Remove every phone, and change the code."),
        ), "files"),
        _verb("check", "checking:check", "Check a pack, a save or an adventure; with no file, your whole folder.", "check", maybe("file", "text")),
        _verb("rules", "lookup:rules", "Look up a rule, class, item, spell or monster.", "rules sleep",
              maybe("words", "text"), option("game", "game", "The game, if not the party's.")),
    ),
)
