"""What a long adventure costs: the same party, in one of 300 places and with no adventure."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmark.beside import beside_none
from benchmark.measures import Run
from benchmark.parties import USUAL
from benchmark.programs import CHANGES, D20, TGH, Disk, cold
from benchmark.report import Figure, ratio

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
        yield _reading_a_place(run, game, homes[0])


def _reading_a_place(run: Run, game: str, home: Path) -> Figure:
    places = Random(run.parties.seed).sample(range(1, _PLACES + 1), run.times(7))
    pairs = [(cold((TGH, "go", str(n), "--yes"), home), cold(D20, home)) for n in places]
    ours, peer = map(median, zip(*pairs, strict=True))
    return ratio("Cold `go` to one of 300 places, beside `d20`", game, 1, ours, peer)
