"""The two HTML documents, each whole in one response, and the policy that lets only them run."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template


def _read(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text("utf-8")


def _source(*texts: str) -> str:
    return " ".join(f"'sha256-{b64encode(sha256(t.encode()).digest()).decode()}'" for t in texts)


_FRAME, _JOIN = Template(_read("frame.html")), Template(_read("join.html"))
_SCRIPT_PARTS = ("dom", "connection", "parts", "tabs", "picking", "strips", "dialog", "main")
_SCRIPT = '"use strict";\n' + "".join(_read(f"script/{part}.js") for part in _SCRIPT_PARTS)
_BASE_STYLE = _read("base.css")
_STYLE = _BASE_STYLE + _read("page.css")
TABLE = _FRAME.substitute(
    style=_STYLE, body=Template(_read("table.html")).substitute(script=_SCRIPT)
)
CONTENT_POLICY = (
    f"default-src 'none'; script-src {_source(_SCRIPT)}; style-src {_source(_BASE_STYLE, _STYLE)}; "
    "connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)


def join_form(problem: str = "") -> str:
    return _FRAME.substitute(style=_BASE_STYLE, body=_JOIN.substitute(problem=escape(problem)))
