"""What much homebrew costs. It is the book's own entries renamed, so as intricate as real ones."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from benchmark.beside import beside_none
from benchmark.parties import USUAL, perform
from benchmark.programs import CHANGES, TGH, cold
from benchmark.report import Figure, ratio
from benchmark.run import Run
from rules.engine.registry import printed_book
from saves.home import Home
from saves.homebrew.packs import encoded

_SYLLABLES = "ash bar cor dun el fen gal hob ir kel lor mor nim orn pel ruk sar tor ul vex wyn"
_TAB = ("env", "_TGH_COMPLETE=bash_complete", "COMP_WORDS=tgh foe g", "COMP_CWORD=2", TGH)
_SHARES = {"gear": 33, "spells": 33, "monsters": 33, "classes": 1}


def add_packs(home: Path, game: str, packs: int, entries_each: int, seed: int) -> Path:
    """No entry has an id, as most people write them, so each is looked for by its name."""
    random, book, folder = Random(seed), printed_book(game), Home(home).homebrew_folder
    folder.mkdir(exist_ok=True)
    models = {section: list(getattr(book, section).values()) for section in _SHARES}
    # `check` would remark on ammunition or fuel that nothing uses.
    spent = {id_ for gear in book.gear.values() for id_ in (gear.ammunition, gear.fuel)}
    models["gear"] = [gear for gear in models["gear"] if gear.id not in spent]
    for pack in range(packs):
        rows: dict[str, list[dict[str, Any]]] = {}
        sections = random.choices(list(_SHARES), list(_SHARES.values()), k=entries_each)
        for at, section in enumerate(sections):
            row = msgspec.to_builtins(random.choice(models[section]))
            word = "".join(random.sample(_SYLLABLES.split(), 3)).title()
            row = {key: value for key, value in row.items() if key not in ("id", "aliases", "unit")}
            name = f"{word} {random.choice(row['name'].split())} {pack * entries_each + at}"
            rows.setdefault(section, []).append(row | {"name": name})
        (folder / f"pack-{pack}.toml").write_bytes(encoded(game, rows, b""))
    return home


def homebrew(run: Run) -> Iterator[Figure]:
    seed = run.parties.seed
    for game in run.games:
        many, few, none = (run.parties.home(game, USUAL) for _ in range(3))
        for home, packs in ((many, 100), (few, 10)):
            perform(add_packs(home, game, packs, 30, seed), "wait")  # which checks them, once
        keys = [CHANGES[name] for name in ("attack", "wait", "undo")]
        tab = {"Tab completion": lambda home: cold(_TAB, home)}
        yield from beside_none(run, game, "3,000 homebrew entries", (many, none), keys, tab)
        ours, peer = run.medians(3, *(partial(cold, (TGH, "check"), home) for home in (many, few)))
        yield ratio("`check`: 100 packs of 30 entries, beside 10", game, 10, ours, peer)
