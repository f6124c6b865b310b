"""A question, reworded for the player who must answer it."""

from rules.base.reports import Option
from rules.base.text import capitalised
from rules.engine.action import Action
from rules.engine.port import Question
from rules.engine.secrecy import UNSEEN, Censor, aliases_in_sight, stand_ins


def tactful(play: Action, text: str) -> str:
    """The text, with a stand-in for every foe that the players cannot see or name."""
    found = stand_ins(play.book, play.party)
    plain = {foe.id for foe in play.foes if foe.is_plain}
    for foe in play.foes:  # an aura is named after the bestiary's entry
        entry = play.book.monsters[foe.id].name if foe.id and foe.id not in plain else ""
        if entry and entry not in play.roster:
            found.setdefault(entry, found.get(foe.name, foe.name))
    spared = (*play.creatures, *aliases_in_sight(play.foes))
    said = Censor({name: new or UNSEEN for name, new in found.items()}, spared)(text)
    return capitalised(said) if said.startswith(UNSEEN) else said


def _option(play: Action, option: Option) -> Option | None:
    names = option.value if isinstance(option.value, list) else [option.value]
    foes = [name for name in names if isinstance(name, str) and play.is_hostile(name)]
    if not all(map(play.in_sight, foes)):
        return None
    label, detail = option.players or (option.label, "" if foes else option.detail)
    if not (label := play.censor(label)):
        return None
    return Option(label, option.value, tactful(play, detail), dim=option.dim)


def for_players(play: Action, question: Question) -> Question | None:
    """None for a question that is the GM's, but for a rule that a player would have overruled."""
    is_plea = question.kind == "confirm" and play.actor
    if play.private or not (question.who or is_plea):
        return None
    options = [shown for option in question.options if (shown := _option(play, option))]
    if question.options and not options and not question.read:
        return None
    text, hint = question.players or (question.text, question.hint)
    text, values = tactful(play, text), [option.value for option in options]
    return question._replace(
        text=text,
        hint=tactful(play, hint),
        own_need=tactful(play, question.own_need),
        options=options,
        most=min(question.most, len(options)),
        chosen=tuple(value for value in question.chosen if value in values),
        purpose="",
        topic="",
        players=None,
    )
