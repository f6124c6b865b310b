"""What a long adventure costs: the same party, in one of 300 places and with no adventure."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmark.beside import beside_none
from benchmark.parties import USUAL
from benchmark.programs import CHANGES, TGH, Disk, cold, unasked
from benchmark.report import Figure, ratio
from benchmark.run import Run

_PLACES = 300
_PLACE = """\
## {0}. Vault {0}

> Water drips between the pillars — and there is a smell of old smoke.

3 goblins wait behind the barrels, and throw things (DEX or d4). A door leads to [[Vault {1}]].

- {0} gp
- Ruby (250 gp)

"""
# So rare that every wait has the same work to do.
_WANDERING = "## Wandering monsters\n\n1-in-999 every turn.\n\n1. A draught\n2. 2 goblins\n"


def _before_initiative(home: Path) -> Path:
    """There are no wandering checks once the rounds have begun."""
    disk = Disk(home)
    fight = replace(disk.fight, round=0, turn=None)
    disk.save.change(lambda party: (replace(party, fight=fight), []))
    return home


def in_an_adventure(home: Path, size: int = _PLACES) -> Path:
    file = home / "vaults.md"
    places = "".join(_PLACE.format(n, n % size + 1) for n in range(1, size + 1))
    file.write_text(f"# The Vaults\n\n{places}{_WANDERING}", "utf-8")
    cold((TGH, "adventure", str(file)), home)
    cold((TGH, "go", str(size // 2), "--yes"), home)
    return home


def adventure(run: Run) -> Iterator[Figure]:
    for game in run.games:
        homes = [_before_initiative(run.parties.home(game, USUAL)) for _ in range(2)]
        in_an_adventure(homes[0])
        keys = CHANGES["wait"], CHANGES["undo"]
        yield from beside_none(run, game, "a 300-place adventure", homes, keys, screen="1")
        yield from _reading_places(run, game, homes)


def _reading_places(run: Run, game: str, homes: list[Path]) -> Iterator[Figure]:
    taken = defaultdict[str, list[float]](list)
    for place in Random(run.parties.seed).sample(range(1, _PLACES + 1), run.times(5)):
        taken["go"].append(cold((TGH, "go", str(place), "--yes"), homes[0]))
        taken["meet"].append(unasked(["meet"], homes[0]))
        taken["wait"].append(Disk(homes[1]).by_shell(CHANGES["wait"]))
    for verb in ("go", "meet"):
        measure = f"Cold `{verb}` in that adventure, beside `wait` with none"
        yield ratio(measure, game, 1.5, median(taken[verb]), median(taken["wait"]))
