"""Verbs that change nothing."""

import msgspec

from rules.base.errors import Misused
from rules.base.reports import Report
from rules.engine.game import Play
from rules.mechanics.combat import forecast as forecasting
from rules.model.party import Carrier, Character
from rules.views import baggage, forecast_report, sheets, summary


def _show_players(play: Play, who: str) -> Report:
    from rules.views import players, players_report

    if who:
        raise Misused("The players' view is the whole party's. Leave out the name, or --players.")
    view = players.players_view(play, play.read_log())
    data = msgspec.to_builtins(view) | {"log": [line.text for line in view.log]}
    return Report((), data, tuple(players_report.sections(view)))


def show(play: Play, who: str = "", players: bool = False) -> Report:
    if players:
        return _show_players(play, who)
    if not who:
        return Report((), summary.of_party(play), tuple(sheets.party_sections(play)))
    creature = play[who]
    data = summary.of_party(play) | summary.of_creature(play, creature)
    if isinstance(creature, Character):
        return Report((), data, tuple(sheets.sheet(play, creature, gm=True)))
    sections = [] if who in play.stores else sheets.foe_sheet(play, creature)
    if isinstance(creature, Carrier):
        sections.append(baggage.pack_section(baggage.pack_of(play, who)))
    return Report((), data, tuple(sections))


def forecast(play: Play, fights: int = forecasting.USUAL_FIGHTS) -> Report:
    tally = forecasting.Forecast(play.game, play.party, play.port.random)
    for _ in tally.run(fights):
        pass
    return forecast_report.report(tally)
