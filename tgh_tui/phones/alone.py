"""The server with no app, as a script runs it."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress

import msgspec

from rules.verbs.call import Call
from saves.session import Session
from tgh_tui import crashes
from tgh_tui.cli import printing
from tgh_tui.phones.server import PhoneServer, party_to_serve

_IF_NONE_CONNECTS = "If no phone connects, suspect the firewall, guest Wi-Fi or a VPN."


def _qr_line(row: list[tuple[str, bool]]) -> str:
    if not sys.stdout.isatty():
        return "".join({" ": "█", "▄": "▀"}[cell] if is_dark else cell for cell, is_dark in row)
    return "".join(f"\x1b[{'97;40' if dark else '30;107'}m{cell}" for cell, dark in row) + "\x1b[0m"


def _announce(server: PhoneServer, as_json: bool) -> None:
    code = server.seating.kept.code
    if as_json:
        found = {"url": server.url, "address": server.address, "code": code}
        printing.write(msgspec.json.encode(found | {"party": server.party.name}).decode())
    else:
        printing.write("\n".join(map(_qr_line, server.qr_rows())))
        printing.write(f"{server.party.name}: scan that, or open {server.url}")
        printing.write(f"The code is {code}. Ctrl+C stops.")
        printing.write(server.warning or _IF_NONE_CONNECTS)


def _report(error: BaseException) -> None:
    printing.write(crashes.report(error), err=True)


async def _serve_alone(session: Session, call: Call) -> None:
    stopped = asyncio.Event()
    server = PhoneServer(session.home, party_to_serve(session), call.given, False, _report)
    try:
        _announce(server, call.given["json"])
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
        await stopped.wait()
    finally:
        await server.stop()


def serve_alone(session: Session, call: Call) -> None:
    gc.enable()
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve_alone(session, call))
