"""All that a phone can send."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.engine.replies import Reply

Short = Annotated[str, Meta(max_length=200)]


class Request(Struct, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=1, max_length=64)]  # the same for each try of one tap
    run: Short  # of the server that drew the page


class Pick(Request):
    character: Short = ""
    is_watching: bool = False


class Make(Request, rename={"class_": "class"}):
    name: Short = ""
    class_: Short = ""
    race: Short = ""
    scores: Short = ""


class Deed(Request):
    deed: Short
    own_dice: bool = False


class Answer(Request):
    question: int
    reply: Reply


class Cancel(Request):
    question: int | None = None


class Undo(Request):
    pass


AnyRequest = Pick | Make | Deed | Answer | Cancel | Undo
