"""A spreadsheet of monsters or gear, as the entries of a homebrew pack."""

import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rules.base import limits
from rules.base.dice import at_level
from rules.base.errors import Malformed, Refused
from rules.base.quantities import read_number
from rules.base.text import clean, clean_lines, fold, quoted, slug
from rules.model.book import Book, printed
from rules.readers import spreadsheet_cells as cells
from rules.readers.hit_dice import hit_dice_for
from rules.readers.spreadsheet_cells import Keys
from rules.readers.spreadsheet_layout import SheetRow, sheet_rows
from rules.readers.stat_values import TWIN_AC_SUM

MOST_ROWS = 20_000
_MOST_PROBLEMS = 10
# The columns that only some games' foes have, and the number that each gives.
_FOE_NUMBERS = {"aac": "ac", "dac": "ac", "ac": "ac", "thac0": "bab", "bab": "bab"}
_FOE_NUMBERS |= {key: key for key in ("luck", "xp", "morale", "initiative", "move")}
_KINDS = {"shield": "shield", "armou?r": "armour", "weapon|melee|ranged|missile": "weapon"}
_GEAR_HEADING = re.compile(
    r"(?:\w+ )?(?:weapons|armou?rs?|shields|gear|equipment|items|supplies|tools|misc\w*)"
)
_SUMS = ("total", "totals", "sum", "subtotal", "grand total", "average")


class _Row:
    """The cells of one row by their keys, and the entry that is being made of them."""

    def __init__(self, row: SheetRow) -> None:
        self.section, self.number = row.header.section, row.number
        self.cells: dict[str, str] = {}
        self.titles: dict[str, str] = {}
        for key, title, cell in zip(row.header.keys, row.header.titles, row.cells, strict=False):
            if key and (cell if key == "name" else not cells.is_blank(cell)):
                joint = "\n" if key in ("text", "special") else ", "
                self.cells[key] = self.cells[key] + joint + cell if key in self.cells else cell
                self.titles[key] = title
        self.name = clean(self.cells.get("name", "")[: limits.TEXT])
        self.entry: Keys = {}
        self.notes = [clean_lines(self.cells.get("text", ""))]

    @contextmanager
    def reading(self, key: str) -> Iterator[str]:
        """Gives a cell of numbers, and names its column in any refusal."""
        try:
            yield cells.as_typed(self.cells[key])
        except Refused as why:
            raise Malformed(f"under {self.titles[key]}, {why}") from None

    def typed(self, key: str) -> str:
        with self.reading(key) as text:
            return text

    def note(self, key: str) -> None:
        self.notes.append(f"{self.titles[key]}: {clean(self.cells[key])}")

    def tags(self) -> list[str]:
        return [tag for key in ("kind", "tags") for tag in cells.tags(self.cells.get(key, ""))]


class Spreadsheet:
    """`foe_numbers` are the keys that the game's foes have. Raises `Malformed`, naming the rows."""

    def __init__(self, text: str, book: Book, foe_numbers: Collection[str]) -> None:
        self.entries: dict[str, list[Keys]] = {}
        self.ignored_columns: list[str] = []
        self.skipped_rows: list[tuple[int, str]] = []  # headings and totals
        self.descending = False  # whether some AC was turned the right way up
        self._book, self._foe_numbers = book, foe_numbers
        self._ids = {
            section: {fold(entry.name): id_ for id_, entry in getattr(book, section).items()}
            for section in ("monsters", "gear")
        }
        self._armour_classes: list[tuple[Keys, int]] = []  # those that could go either way
        self._seen: dict[tuple[str, str], _Row] = {}
        self._taken: set[tuple[str, str]] = set()
        problems = []
        for count, found in enumerate(sheet_rows(text)):
            if count >= MOST_ROWS:
                raise Malformed(f"A spreadsheet takes up to {MOST_ROWS:,} rows. Split it.")
            row = _Row(found)
            try:
                self._add(found, row)
            except Refused as why:
                called = f" ({quoted(row.name)})" if row.name else ""
                problems.append(f"Row {row.number}{called}: {why}")
                if len(problems) == _MOST_PROBLEMS:
                    problems.append("The rows below were not read.")
                    break
        if problems:
            raise Malformed("\n".join(problems))
        if not self.entries:
            raise Malformed("There is no monster or item under its header.")
        self._settle_armour_classes()

    def _add(self, found: SheetRow, row: _Row) -> None:
        header, filled = found.header, [cell for cell in found.cells if cell]
        is_sum = fold(row.name or filled[0][:80]).rstrip(":") in _SUMS
        is_units = not (row.name or self.entries or re.search("[0-9]", "".join(filled)))
        if is_sum or is_units or (len(filled) == 1 and self._is_heading(row)):
            self.skipped_rows.append((row.number, clean(filled[0][:200])))
            return
        if any(found.cells[len(header.keys) :]):
            raise Malformed("it has more cells than the header. Put quotes around any with commas.")
        if not 1 <= len(row.name) <= limits.NAME:
            raise Malformed(f"it needs a name, of up to {limits.NAME} characters.")
        for at, (key, title) in enumerate(zip(header.keys, header.titles, strict=True)):
            unused = not key or (
                row.section == "monsters"
                and key in _FOE_NUMBERS
                and _FOE_NUMBERS[key] not in self._foe_numbers
            )
            if unused and (title or any(found.cells[at : at + 1])):
                title = title or f"column {at + 1}"
                self.ignored_columns += [title] * (title not in self.ignored_columns)
        if (first := self._seen.setdefault((row.section, fold(row.name)), row)) is not row:
            if first.cells | {"name": ""} == row.cells | {"name": ""}:
                return
            raise Malformed(f"row {first.number} has that name too. Rename one.")
        row.entry = self._identity(row)
        (self._monster if row.section == "monsters" else self._gear)(row)
        if "aliases" in row.cells:
            row.entry["aliases"] = cells.words(row.cells["aliases"])
        if text := "\n".join(filter(None, row.notes)):
            row.entry["text"] = text
        self.entries.setdefault(row.section, []).append(row.entry)

    def _identity(self, row: _Row) -> Keys:
        """That of the book's entry which it amends, or else an id that nothing has."""
        section, listed = row.section, getattr(self._book, row.section)
        stem = slug(slug(row.name)) or section
        old = listed.get(self._ids[section].get(fold(row.name), stem))
        if old and (section, old.id) not in self._taken:
            # A plain "Chain" is not the armour whose id that is.
            armed = not row.cells.keys().isdisjoint(("ac", "aac", "damage"))
            if fold(old.name) == fold(row.name) or armed or getattr(old, "kind", "gear") == "gear":
                self._taken.add((section, old.id))
                return {"id": old.id, "name": old.name}
        id_ = stem
        if id_ in listed or (section, id_) in self._taken:  # as with "Axe +1" and "Axe -1"
            id_ = f"{stem}-{zlib.crc32(fold(row.name).encode()):x}"
        self._taken.add((section, id_))
        return {"id": id_, "name": row.name}

    def _is_heading(self, row: _Row) -> bool:
        """For a row of one cell. A name alone makes an item, but no monster."""
        if row.section == "monsters" or not row.name or len(row.name) > limits.NAME:
            return True
        footnote = re.match(r"[*#]|\w+( \w+)?:", row.name)
        return bool(footnote or _GEAR_HEADING.fullmatch(fold(row.name)))

    def _add_tags(self, row: _Row, tags: list[str]) -> None:
        """Those of an entry that it amends stay, since rules hang on them."""
        old = printed(self._book.game, row.section).get(row.entry["id"])
        if tags:
            row.entry["tags"] = list(dict.fromkeys([*(old.tags if old else ()), *tags]))

    def _monster(self, row: _Row) -> None:
        self._size(row)
        for key, number in _FOE_NUMBERS.items():
            if key in row.cells and number in self._foe_numbers and number not in row.entry:
                self._number(row, key, number)
        if "appearing" in row.cells:
            self._number(row, "appearing", "appearing")
        if given := [key for key in ("attacks", "damage") if key in row.cells]:
            typed = {key: row.typed(key) for key in given}
            with row.reading(given[0]):
                attacks, bonus, rest = cells.routine(
                    typed.get("attacks", ""), typed.get("damage", "")
                )
            row.entry |= {"attacks": attacks} if attacks else {}
            if bonus is not None and "bab" in self._foe_numbers:
                row.entry.setdefault("bab", bonus)
            row.notes.append(rest)
        if "special" in row.cells:
            row.entry["special"] = clean(row.cells["special"])
        self._add_tags(row, row.tags())

    def _size(self, row: _Row) -> None:
        entry, key = row.entry, "hd" if "hd" in row.cells else "level"
        if key in row.cells:
            with row.reading(key) as text:
                entry |= cells.hit_dice(text)
            if re.search(r"[(\[,]|[a-z]{3}", text):
                row.note(key)
        if "hp" in row.cells:
            with row.reading("hp") as text:
                entry |= cells.hit_points(text)
            if not re.fullmatch(r"[-+0-9dD ]+", text):
                row.note("hp")
        if "hd" not in entry and "hp" not in entry:
            raise Malformed("it has no HD or HP. Give one.")
        if "hd" in self._foe_numbers:
            if "hd" not in entry:
                entry["hd"] = hit_dice_for(at_level(entry["hp"], 1).average)
        elif "hp" not in entry:
            bonus = f"{entry['hd_bonus']:+}" if entry.get("hd_bonus") else ""
            entry["hp"] = f"{'L' if 'hd_up_to' in entry else entry['hd']}d8{bonus}"

    def _number(self, row: _Row, key: str, number: str) -> None:
        with row.reading(key) as text:
            parts = cells.stat_parts("ac" if key == "dac" else key, text)
            value = parts[0].value
            if value is None and number == "ac":
                raise Malformed(f"{quoted(text)} is not an AC. Try 14, or 5 [14].")
            if value is not None and number in ("morale", "appearing"):
                least, most = at_level(str(value), 1).extremes
                if least < (number == "appearing") or most > limits.FOES:
                    raise Malformed(f"{quoted(text)} is out of range.")
        if value is None or not (cells.is_whole(parts) or re.fullmatch("[0-9,]+", text)):
            row.note(key)
        if value is None:
            return
        row.entry[number] = value
        if number == "ac" and not parts[0].firm:
            if key == "dac":
                row.entry["ac"] = TWIN_AC_SUM - value
            elif "luck" not in row.cells:
                self._armour_classes.append((row.entry, value))

    def _settle_armour_classes(self) -> None:
        """A column goes one way. It descends if some are below 10, and none is above."""
        values = [value for _, value in self._armour_classes]
        self.descending = bool(values) and min(values) < 10 >= max(values)
        for entry, value in self._armour_classes if self.descending else ():
            entry["ac"] = TWIN_AC_SUM - value

    def _gear(self, row: _Row) -> None:
        entry, tags = row.entry, row.tags()
        for key in (key for key in ("price", "load", "usage_die", "pack") if key in row.cells):
            with row.reading(key) as text:
                if key == "price":
                    entry[key] = cells.price(text, row.titles[key])
                elif key == "load":
                    entry |= cells.load(text)
                else:
                    entry[key] = read_number(text, 1) if key == "pack" else cells.usage_die(text)
        if "damage" in row.cells:
            with row.reading("damage") as text:
                entry["damage"], whole = cells.weapon_damage(text)
            if not whole:
                row.note("damage")
        ac = next((key for key in ("aac", "ac", "dac") if key in row.cells), "")
        ac = ac if ac and fold(row.cells[ac]) != "0" else ""
        old = printed(self._book.game, "gear").get(entry["id"])
        kind = old.kind if old else _kind_of(row, bool(ac))
        if not old and kind != "gear":
            entry["kind"] = kind
        if ac and kind in ("armour", "shield"):
            with row.reading(ac) as text:
                entry["ac"] = self._armour(text, kind)
        elif ac:
            row.note(ac)
        if kind == "weapon" and re.search(r"ranged|missile", " ".join(tags)):
            tags.append("ranged")
        self._add_tags(row, [tag for tag in tags if not re.fullmatch(f"{kind}s?|armor", tag)])
        row.notes.append(clean_lines(row.cells.get("special", "")))

    def _armour(self, text: str, kind: str) -> int:
        """A shield's bonus, or the AC in armour, which may be given as a bonus too."""
        value: int | None = cells.stat_parts("ac", text)[0].value
        if value is None:
            raise Malformed(f"{quoted(text)} is not an AC. Try 12, or +2.")
        if kind == "shield":
            return abs(value)  # where AC descends, a shield is -1
        worn = (gear.ac for gear in printed(self._book.game, "gear").values() if gear.kind == kind)
        unarmoured: int = min(worn) - 1
        if text.startswith("+"):
            return unarmoured + value
        if value < unarmoured:
            raise Malformed(
                f"AC {value} is worse than the {unarmoured} of no armour. "
                f"Give a higher one, or a bonus such as +2."
            )
        return value


def _kind_of(row: _Row, has_ac: bool) -> str:
    """What its column says, or else what its numbers show."""
    if has_ac and re.search(r"shield|buckler", fold(row.name)):
        return "shield"
    said = fold(row.cells.get("kind", "")[:200])
    if kind := next((kind for words, kind in _KINDS.items() if re.search(words, said)), ""):
        return kind
    return "weapon" if "damage" in row.entry else "armour" if has_ac else "gear"
