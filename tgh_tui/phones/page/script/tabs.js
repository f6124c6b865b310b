// The pages, and the bar that chooses among them.

const sheetTab = () => [
  groups(state.sheet.groups),
  h(
    "div.gap",
    null,
    button("Put this character down", () => send("pick", {}), "quiet"),
  ),
];

function changeDice() {
  localStorage.dice = ui.ownDice ? "app" : "own";
  set({ ownDice: !ui.ownDice });
}

async function openShop() {
  const found = await look("shop");
  set(found.refused ? { error: found.refused } : { wares: found });
}

function gearTab() {
  if (!ui.wares)
    return [groups(state.gear), h("div.gap", null, button("Go shopping", openShop, "main"))];
  const shelves = ui.wares.map(group => ({
    ...group,
    cards: group.cards.filter(card => matches(card.name, ui.ware || "")),
  }));
  const typed = event => set({ ware: event.target.value });
  return [
    h(
      "div.across.gap",
      null,
      h("input.wide", {
        id: "ware",
        type: "search",
        "aria-label": "Search the shop",
        placeholder: "Search the shop",
        typed,
      }),
      h(
        "div",
        null,
        button("Done", () => set({ wares: null, ware: "" })),
      ),
    ),
    h("p.soft.gap", null, state.sheet.purse),
    groups(shelves.filter(group => group.cards.length)),
  ];
}

function partyTab() {
  const { table, me } = state;
  const aloud =
    table.read_aloud.length > 0 &&
    section(
      "Read aloud",
      h(
        "div.stack",
        null,
        table.read_aloud.map(text => h("blockquote", null, text)),
      ),
    );
  if (me.character) return [groups(table.groups), aloud];
  return h(
    "div.columns",
    null,
    h("div", null, groups(table.groups)),
    h(
      "div",
      null,
      aloud,
      section("Lately", logLines(state.log.lines.slice(-12))),
      h(
        "div.gap",
        null,
        button("Pick a character", () => send("pick", {}), "quiet"),
      ),
    ),
  );
}

function logLines(lines) {
  if (!lines.length) return nothing("Nothing yet.");
  const actions = [];
  for (const line of lines)
    line.follows && actions.length ? actions[0].push(line) : actions.unshift([line]);
  return h(
    "ol.log",
    null,
    actions.map((action, at) =>
      h(
        "li",
        null,
        h("time", null, action[0].time !== actions[at - 1]?.[0].time && action[0].time),
        h(
          "div",
          null,
          action.map(line => h("p.prose", { more: line.tone }, line.text)),
          action[0].by && h("small", null, `by ${action[0].by}`),
        ),
      ),
    ),
  );
}

function logTab() {
  const choice = (label, journal) =>
    h(
      "button.button",
      {
        tap: () => set({ journal }),
        more: !ui.journal === !journal && "main",
        "aria-pressed": `${!ui.journal === !journal}`,
      },
      label,
    );
  const write = state.sheet?.write && h("div.gap", null, deedButton(state.sheet.write));
  const sessions = [...state.journal]
    .reverse()
    .map(page => section(page.title, logLines(page.lines)));
  return [
    h("div.pair.gap", null, choice("Log", false), choice("Journal", true)),
    !ui.journal
      ? section("Latest first", logLines(state.log.lines))
      : [
          write,
          sessions.length
            ? sessions
            : section("Journal", nothing("Nothing is written for the players yet.")),
        ],
  ];
}

async function searchRules(words) {
  ui.words = words;
  const found = await look(`rules?words=${encodeURIComponent(words)}`);
  if (ui.words === words) set(found.refused ? { error: found.refused } : { found });
}

async function readRule(card) {
  const found = await look(`rule?id=${encodeURIComponent(card.id)}`);
  set(found.refused ? { error: found.refused } : { article: { name: card.name, sections: found } });
}

function rulesTab() {
  const typed = event => {
    clearTimeout(ui.typing);
    ui.typing = setTimeout(searchRules, 120, event.target.value);
  };
  const label = "Search rules, spells and gear";
  return [
    h(
      "div.gap",
      null,
      h("input", {
        id: "words",
        type: "search",
        maxlength: 100,
        "aria-label": label,
        placeholder: label,
        value: ui.words,
        typed,
      }),
    ),
    ui.found &&
      section(
        "Rules",
        ui.found.length
          ? rows(ui.found.map(card => row(card, () => readRule(card))))
          : nothing("Nothing matches."),
      ),
  ];
}

const TABS = {
  sheet: ["Sheet", sheetTab, "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z"],
  gear: ["Gear", gearTab, "M5 9h14l1 12H4zM9 9V6a3 3 0 016 0v3"],
  magic: [
    "Spells",
    () => groups(state.magic),
    "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
  ],
  party: [
    "Party",
    partyTab,
    "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7M18 14c3 1 4 3 4 6",
  ],
  log: ["Log", logTab, "M4 6h16M4 12h16M4 18h10"],
  rules: ["Rules", rulesTab, "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14"],
};

function tabBar() {
  const own = state.sheet ? ["sheet", "gear", ...(state.magic.length ? ["magic"] : [])] : [];
  const open = tab => {
    set({ tab, error: "" });
    if (tab === "rules") searchRules(ui.words || "");
  };
  return h(
    "nav",
    { "aria-label": "Pages" },
    [...own, "party", "log", "rules"].map(tab =>
      h(
        "button",
        { tap: () => open(tab), "aria-current": tab === ui.tab && "page" },
        h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: TABS[tab][2] })),
        TABS[tab][0],
      ),
    ),
  );
}
