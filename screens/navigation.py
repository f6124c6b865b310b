"""Going from screen to screen. Each is imported and built on first use, or when the app is idle."""

from importlib import import_module
from typing import Any

from textual.app import App

from rules.views.lone_moves import is_alone
from screens.state import AppState

# Each module and its class.
SCREEN_CLASSES = {
    "table": "TableScreen",
    "lone_table": "LoneTableScreen",
    "fight": "FightScreen",
    "sheet": "SheetScreen",
    "shop": "ShopScreen",
    "spells": "SpellsScreen",
    "rules": "RulesScreen",
    "adventure": "AdventureScreen",
    "baggage": "BaggageScreen",
    "journal": "JournalScreen",
    "new_character": "NewCharacterScreen",
    "dialogs.help": "HelpDialog",
    "dialogs.log": "LogDialog",
    "dialogs.foe": "FoeDialog",
    "dialogs.forecast": "ForecastDialog",
    "dialogs.plan": "PlanDialog",
    "dialogs.compare": "CompareDialog",
    "dialogs.phones": "PhonesDialog",
    "dialogs.report": "ReportDialog",
    "dialogs.recap": "RecapDialog",
    "dialogs.writing": "WritingDialog",
    "broken": "BrokenSaveScreen",
}


def screen_named(app: App[Any], state: AppState, name: str) -> Any:
    if name == "table" and is_alone(state.play):
        name = "lone_table"
    return getattr(import_module(f"screens.{name}"), SCREEN_CLASSES[name]).installed(app, state)


def show_screen(app: App[Any], state: AppState, name: str, search: str | None = None) -> None:
    """Close whatever is open, and go to one of the numbered screens."""
    while len(app.screen_stack) > 2:  # the first is Textual's own
        app.pop_screen()
    subject = ""
    if state.screen:
        leaving: Any = app.screen
        subject = "" if state.problem or state.screen == "broken" else leaving.subject()
        leaving.prompt.close()
    if name != "shop":
        state.selection.newcomer = ""
    change = app.switch_screen if state.screen else app.push_screen
    state.screen = "broken" if state.problem else name
    screen = screen_named(app, state, state.screen)
    change(screen)
    screen.call_later(screen.arrive, subject, search)


def follow_party_size(app: App[Any], state: AppState, table: Any) -> bool:
    """Change one Table for the other, if the party has become, or ceased to be, one player's."""
    is_free = not (table.prompt.dialogue or state.problem) and app.screen is table
    if is_free and screen_named(app, state, "table") is not table:
        show_screen(app, state, "table")
        return True
    return False


def home_screen(state: AppState) -> str:
    rounds_only = is_alone(state.play) and not state.party.foes
    return "fight" if state.party.fight and not rounds_only else "table"
