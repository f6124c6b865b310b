"""A saved party, with a GM and players who each have calls of their own."""

import pytest

from rules.engine.port import Asked
from rules.verbs.call import read_line
from saves.session import Session
from tests.random_play import VERBS, adventure


class Waiting:
    """A call that is answered a question at a time."""

    def __init__(self, session, line, by, real_dice=True, asks_of=()):
        self.session, self.report = session, None
        self.call = read_line(line, VERBS, attended=True, real_dice=real_dice, by=by)
        self.call.port.dice_of, self.call.port.asks_of = by or None, asks_of
        self.run()

    def run(self):
        self.asked = self.question = None
        try:
            self.report = self.session.run(self.call)
        except Asked as asked:
            self.asked, self.question = asked, asked.question
        return self

    def say(self, *answers):
        """Each is an option's label, or what is typed, or else the answer itself."""
        for answer in answers:
            options = {option.label: option.value for option in self.question.options}
            if isinstance(answer, str):
                answer = options[answer] if answer in options else self.question.read(answer)
            self.call.port.answer(answer)
            self.run()
        return self

    def refusal(self, kind, *answers):
        with pytest.raises(kind) as caught:
            self.say(*answers)
        return str(caught.value)

    @property
    def log(self):
        return "\n".join(line.text for line in self.report.lines)


class SharedTable:
    def __init__(self, home, game="green-hack", party=None):
        self.home, self.save = home, home.create(party or adventure(game))
        self.session = Session(home, VERBS)
        self.session.open(self.save)

    def do(self, *lines, by=""):
        for line in lines:
            self.session.run(read_line(line, VERBS, by=by))
        return self

    def begin(self, line, by="", **options):
        return Waiting(self.session, line, by, **options)

    def __getitem__(self, name):
        return self.session.load().named(name)

    def carried(self, name):
        return {item.name: item.count for item in self[name].items}
