"""The `tgh` command. A shell verb is mostly imports, so each path loads only what it needs."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import NoReturn, TextIO


def _is_windows_nul(stream: TextIO) -> bool:
    """Windows calls every device a terminal, but only a console has a console mode."""
    if sys.platform == "win32" and stream.isatty():
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong()))
    return False


def _prepare_streams() -> None:
    """Make each standard stream exist, speak UTF-8, and be a terminal only if it is one."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None or _is_windows_nul(stream):  # None when closed, as by `>&-`
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
        getattr(sys, name).reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32" and (sys.stdout.isatty() or sys.stderr.isatty()):
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # or the old console prints colour codes as text


def main() -> NoReturn:
    gc.disable()  # start-up makes no garbage worth finding; whatever runs long turns this on
    _prepare_streams()
    try:
        if request := os.environ.get("_TGH_COMPLETE"):
            from tgh_tui.cli.completing import answer_shell

            answer_shell(request)
        else:
            from tgh_tui.cli.shell import run_command

            run_command(sys.argv[1:])
    except Exception as error:
        from tgh_tui.crashes import report

        sys.exit(report(error))
    finally:
        gc.freeze()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)  # no file is open, and taking the modules apart would add a sixteenth to a verb
