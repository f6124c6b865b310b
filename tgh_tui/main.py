"""The `tgh` command. A shell verb is mostly imports, so each path loads only what it needs."""

from __future__ import annotations

import gc
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import NoReturn


def main() -> NoReturn:
    gc.disable()  # start-up makes no garbage worth finding; the app turns this back on
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        from tgh_tui.shell import tgh

        tgh(prog_name="tgh")
    except Exception as error:
        from tgh_tui.crashes import report

        sys.exit(report(error))
    finally:
        gc.freeze()
    sys.exit(0)
