// What is above and below every page: the heading, the latest action and whose go it is.

function heading() {
  const { sheet, table } = state;
  const names = (name, title) =>
    h("div.wide", null, h("h1", null, name), h("p.title", null, title));
  if (!sheet)
    return h("div.across", null, names(table.party, table.game), h("p.soft", null, table.time));
  return [
    h(
      "div.across",
      null,
      names(sheet.name, sheet.title),
      h(
        "button.dice",
        { tap: changeDice, more: ui.ownDice && "own" },
        ui.ownDice ? "My dice" : "App dice",
      ),
      h(
        "button.shield",
        { tap: opener(sheet.ac) },
        h("span.caption", null, "AC"),
        h("span.figure", null, sheet.ac.value),
      ),
    ),
    h(
      "button.hp.across",
      { tap: opener(sheet.hp) },
      h("span.caption", null, "HP"),
      h("span.figure", null, sheet.hp.value),
      bar(sheet.hp.hp),
      sheet.hp.note && h("b.bad", null, sheet.hp.note),
    ),
  ];
}

const ownLines = lines =>
  lines.filter(line => state.me.character && line.text.includes(state.me.character));

// Of a long action that many had a hand in, their own part, which would else be out of sight.
const MOST_SHOWN_WHOLE = 6;
function ownPart(lines) {
  const own = ownLines(lines);
  if (isMyNews() || lines.length <= MOST_SHOWN_WHOLE) return lines;
  return own.length ? own : lines.slice(-2);
}

const LONGEST_SINGLE_DEED = 4; // a roll, its damage, a fall, and what follows

// Two lines of someone else's action: how it ended for this character, or else how it began.
// A long one has its outcome at the end.
function gist(lines) {
  const own = ownLines(lines);
  if (own.length < 2 && lines.length > LONGEST_SINGLE_DEED) {
    const kept = [...new Set([...own, lines.at(-1), lines.at(-2)])].slice(0, 2);
    return lines.filter(line => kept.includes(line));
  }
  return lines.length <= 2 || !own.length
    ? lines.slice(0, 2)
    : [...new Set([lines[0], ...own])].slice(-2);
}

// Undo must never stand beside anything but what it would take back.
const isMyNews = () => Boolean(ui.news?.by) && ui.news.by === state.me.character;
const undoButton = () =>
  state.me.undo &&
  h(
    "button.button",
    { tap: () => send("undo", {}), "aria-label": `Undo: ${state.me.undo}` },
    "Undo",
  );

function latest() {
  const all = ui.news?.lines || lastAction(),
    lines = ui.news ? ownPart(all) : gist(all),
    rest = all.length - lines.length;
  const roll = ui.news
    ? ui.news.roll
    : lines.every((line, at) => line === all[at]) && state.log.roll;
  const more =
    rest > 0 &&
    ui.tab !== "log" &&
    h(
      "button.button",
      { tap: () => set({ tab: "log", journal: false }), "aria-label": `${rest} more in the log` },
      `+${rest}`,
    );
  return (
    lines.length > 0 &&
    h(
      "div.strip.across",
      null,
      roll &&
        h(
          "span.die.figure",
          { more: roll.tone, "aria-hidden": true },
          h("span", null, roll.number),
        ),
      h(
        "div.wide",
        null,
        roll && h("b", { more: roll.tone }, roll.verdict),
        lines.map(line =>
          h(
            "p",
            { more: [!roll && line.tone, ui.news ? "prose" : "clip"].filter(Boolean).join(" ") },
            line.text,
          ),
        ),
      ),
      more,
      isMyNews() && undoButton(),
    )
  );
}

function strips(isSeated) {
  const { me, sheet, table } = state,
    strip = (more, ...body) => h("div.strip.across", { more }, body);
  const cancel = me.can_cancel && button("Cancel", () => send("cancel", {}));
  return [
    !ui.online && strip("banner lost", h("p.wide", { role: "status" }, NO_CONNECTION)),
    ui.tab === "log" &&
      me.undo &&
      !isMyNews() &&
      strip("", h("p.wide.clip", null, `Your latest: ${me.undo}`), undoButton()),
    // They can act while the GM's action waits on someone else, and must see what came of it.
    me.waiting && !me.can_cancel && isMyNews() && latest(),
    ui.error && !dialogBody()
      ? strip("", h("div.wide", null, error()))
      : me.waiting
        ? strip("", h("p.wide.warn", { role: "status" }, me.waiting), cancel)
        : (isSeated || ui.news) && latest(),
    isMyGo()
      ? strip("banner", h("p.wide", null, sheet.go), deedButton(sheet.end_go))
      : me.is_watching && table.turn && strip("banner", h("p.wide", null, `${table.turn}’s go`)),
  ];
}
