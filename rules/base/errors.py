"""Why something was not done. Each message says what is wrong and what would work."""


class Refused(Exception):
    """Nothing changed, for the reason given. `plain` is for someone with no verbs to type."""

    def __init__(self, *reason: object, plain: str = "") -> None:
        super().__init__(*reason)
        self._plain = plain

    @property
    def plain(self) -> str:
        return self._plain or str(self)


class Malformed(Refused):
    """Text that cannot be read as the dice, number or time that was wanted."""


class Unknown(Refused):
    """A name that matches nothing."""


class Ambiguous(Refused):
    """A name or number that could mean several things."""


class Misused(Refused):
    """A verb with words missing or left over."""
