"use strict";
// Draws what the server sends, and sends back which deed or answer was tapped. It knows no rules.
const SILENCE_MS = 25000, RETRY_MS = 1000, TRIES = 20, SETTLE_MS = 400;
const NO_CONNECTION = "No connection. Trying again…";
const byId = id => document.getElementById(id);
const state = {};
const ui = { tab: "sheet", online: true, ownDice: localStorage.dice === "own" };
let stream, watchdog, retry;

// Text only ever becomes a text node, so nothing that anyone types can be markup.
function h(spec, props, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = tag === "svg" || tag === "path"
    ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const { tap, typed, fill, more, ...attributes } = props || {};
  if (more) classes.push(more);
  if (classes.length) node.className = classes.join(" ");
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes))
    if (value !== false && value != null) node.setAttribute(name, value);
  Object.assign(node, { onclick: tap || null, oninput: typed || null });
  if (fill != null) node.style.width = `${fill}%`;
  node.append(...children.flat(9).filter(Boolean));
  return node;
}

// Changes the page in place, so that focus, scrolling and half-typed text outlast an update.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const was = old.childNodes[at];
    if (!was) old.append(node);
    else if (was.nodeName !== node.nodeName || was.id !== node.id) was.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) { if (was.data !== node.data) was.data = node.data; }
    else {
      for (const { name } of [...was.attributes]) if (!node.hasAttribute(name)) was.removeAttribute(name);
      for (const { name, value } of node.attributes)
        if (name === "style") was.style.width = node.style.width;
        else if (was.getAttribute(name) !== value) was.setAttribute(name, value);
      Object.assign(was, { onclick: node.onclick, oninput: node.oninput });
      patch(was, node);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

// The connection

function connect() {
  stream?.close();
  clearTimeout(retry);
  stream = new EventSource("/api/events");
  stream.onmessage = event => { expectNews(SILENCE_MS); ui.online = true; receive(JSON.parse(event.data)); };
  stream.onerror = lost;
  expectNews(SILENCE_MS);
}

// A phone that slept loses its stream with no error.
function expectNews(within) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, within);
}

function lost() {
  stream.close();
  clearTimeout(retry);
  retry = setTimeout(connect, RETRY_MS);
  set({ online: false });
  look("here");
}

function receive(parts) {
  const before = state.me, wasMyGo = isMyGo(), latest = state.log?.lines.at(-1)?.text;
  Object.assign(state, parts);
  const { me } = state;
  if (me.question?.number !== before?.question?.number) {
    Object.assign(ui, { error: "", keyed: "", keypad: ui.ownDice, ticked: null });
    if (me.question?.is_passed) {
      ui.interrupted = Date.now();
      navigator.vibrate?.(150);
    }
  }
  if (me.character !== before?.character || me.is_watching !== before?.is_watching)
    Object.assign(ui, { tab: me.character ? "sheet" : "party", card: null, wares: null, making: false });
  if (me.news?.number !== before?.news?.number && before) Object.assign(ui, { news: me.news, error: "" });
  else if (state.log?.lines.at(-1)?.text !== latest) ui.news = null;
  if (before?.question && me.run !== before.run) ui.error = `tgh was restarted, which dropped this: ${before.question.text}`;
  else if (before?.question?.kind === "write" && !me.question && me.news?.lines[0].tone !== "bad") ui.draft = null;
  if (isMyGo() && !wasMyGo) navigator.vibrate?.(150);
  if (ui.wares && parts.gear) openShop();
  draw();
  const said = ui.news ? ui.news.lines : before && parts.log ? lastAction() : [];
  const speech = [...said.map(line => line.text), isMyGo() ? "Your go." : ""].join(" ").trim();
  if (speech && byId("speech").textContent !== speech) byId("speech").textContent = speech;
}

async function ask(path, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 5000);
  const response = await fetch(`/api/${path}`, { ...options, signal: abort.signal });
  if (response.status === 401) location.replace("/");
  return response.json();
}

const look = path => ask(path).catch(() => ({ refused: "There is no connection." }));

// Every try carries the same id, so the server applies it once.
async function send(type, fields) {
  if (ui.busy) return;
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const body = JSON.stringify({ type, id, run: state.me.run, ...fields });
  const options = { method: "POST", body, headers: { "Content-Type": "application/json" } };
  let result;
  set({ busy: true, error: "" });
  for (let tries = 0; !result && tries < TRIES; tries++)
    result = await ask("do", options).catch(() => new Promise(done => setTimeout(done, RETRY_MS)));
  const error = result ? result.refused : "No answer came. See the log before you try again.";
  set({ busy: false, error, keyed: "", card: error ? ui.card : null });
  if (state.me.done !== id && !error) expectNews(2000);
}

const perform = deed => send("deed", { deed: deed.id, own_dice: ui.ownDice });
const reply = answer => send("answer", { question: state.me.question.number, reply: answer });
const lastAction = () => state.log.lines.slice(state.log.lines.length - state.log.latest);
const isMyGo = () => Boolean(state.me?.character) && state.table?.turn === state.me.character;

function set(changes) {
  Object.assign(ui, changes);
  draw();
}

// Small parts

const button = (label, tap, more, detail) => h("button.button", { tap, more }, label, detail && h("small", null, detail));
const rows = items => h("ul.rows", null, items.map(item => h("li", null, item)));
const section = (title, ...body) => h("section", null, h("h2", null, title), body);
const nothing = text => h("p.soft", null, text);
const deedButton = (deed, more) => button(deed.label, () => perform(deed), more, deed.detail);
const field = (label, control) => h("label", null, label, control);
const error = () => ui.error && h("p.bad.prose", { role: "alert" }, ui.error);
const matches = (text, words) => words.toLowerCase().split(/\s+/).every(word => text.toLowerCase().includes(word));

function bar([left, most]) {
  const share = Math.max(0, Math.min(1, left / most)), more = share > .5 ? "good" : share > .25 ? "warn" : "bad";
  return h("span.bar.wide", { more, "aria-hidden": true }, h("i", { fill: 100 * share }));
}

function pips({ pips, chain }) {
  if (!pips) return null;
  const [left, most] = pips, label = chain ? `usage die d${chain[left - 1]}` : `${left} of ${most} left`;
  const isOn = at => chain ? at === left - 1 : at < left;
  return h("span.pips", { role: "img", "aria-label": label, more: chain && "chain" },
    Array.from({ length: Math.max(left, most) }, (_, at) => h("i", { more: isOn(at) && "on" }, chain && `${chain[at]}`)));
}

const opener = card => () => set({ card: card.id, error: "" });

function row(card, tap = (card.deeds || card.about) && opener(card), ...extra) {
  const more = [card.is_spent && "spent", card.look].filter(Boolean).join(" ");
  return h(`${tap ? "button" : "div"}.row.across`, { tap, more },
    h("span.wide", null, h("b", { more: card.tone }, card.name), card.note && h("small.brief", null, card.note), card.hp && bar(card.hp)),
    card.value && h("span.value", null, card.value), pips(card), extra);
}

const tile = card => h("li", null, h("button.tile", { tap: opener(card) },
  h("span.caption", null, card.name), h("span.figure", { more: card.tone }, card.value), card.note && h("small", null, card.note)));

const groups = all => (all || []).map(group => section(group.title,
  group.is_tiles ? h("ul.tiles", null, group.cards.map(tile)) : rows(group.cards.map(card => row(card)))));

function cardNamed(id) {
  const all = [state.sheet?.groups, state.gear, state.magic, ui.wares].flat().flatMap(group => group?.cards || []);
  return [...all, state.sheet?.hp, state.sheet?.ac].find(card => card && card.id === id);
}

// The tabs

const sheetTab = () => [groups(state.sheet.groups), h("div.gap", null, button("Put this character down", () => send("pick", {}), "quiet"))];

function changeDice() {
  localStorage.dice = ui.ownDice ? "app" : "own";
  set({ ownDice: !ui.ownDice });
}

async function openShop() {
  const found = await look("shop");
  set(found.refused ? { error: found.refused } : { wares: found });
}

function gearTab() {
  if (!ui.wares) return [groups(state.gear), h("div.gap", null, button("Go shopping", openShop, "main"))];
  const shelves = ui.wares.map(group => ({ ...group, cards: group.cards.filter(card => matches(card.name, ui.ware || "")) }));
  const typed = event => set({ ware: event.target.value });
  return [h("div.across.gap", null,
    h("input.wide", { id: "ware", type: "search", "aria-label": "Search the shop", placeholder: "Search the shop", typed }),
    h("div", null, button("Done", () => set({ wares: null, ware: "" })))),
  h("p.soft.gap", null, state.sheet.purse), groups(shelves.filter(group => group.cards.length))];
}

function partyTab() {
  const { table, me } = state;
  const aloud = table.read_aloud.length > 0 &&
    section("Read aloud", h("div.stack", null, table.read_aloud.map(text => h("blockquote", null, text))));
  if (me.character) return [groups(table.groups), aloud];
  return h("div.columns", null, h("div", null, groups(table.groups)), h("div", null, aloud,
    section("Lately", logLines(state.log.lines.slice(-12))),
    h("div.gap", null, button("Pick a character", () => send("pick", {}), "quiet"))));
}

function logLines(lines) {
  if (!lines.length) return nothing("Nothing yet.");
  const actions = [];
  for (const line of lines) line.follows && actions.length ? actions[0].push(line) : actions.unshift([line]);
  return h("ol.log", null, actions.map((action, at) => h("li", null,
    h("time", null, action[0].time !== actions[at - 1]?.[0].time && action[0].time),
    h("div", null, action.map(line => h("p.prose", { more: line.tone }, line.text)), action[0].by && h("small", null, `by ${action[0].by}`)))));
}

function logTab() {
  const choice = (label, journal) => h("button.button",
    { tap: () => set({ journal }), more: !ui.journal === !journal && "main", "aria-pressed": `${!ui.journal === !journal}` }, label);
  const write = state.sheet?.write && h("div.gap", null, deedButton(state.sheet.write));
  const sessions = [...state.journal].reverse().map(page => section(page.title, logLines(page.lines)));
  return [h("div.pair.gap", null, choice("Log", false), choice("Journal", true)),
    !ui.journal ? section("Latest first", logLines(state.log.lines))
      : [write, sessions.length ? sessions : section("Journal", nothing("Nothing is written for the players yet."))]];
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
  const typed = event => { clearTimeout(ui.typing); ui.typing = setTimeout(searchRules, 120, event.target.value); };
  const label = "Search rules, spells and gear";
  return [h("div.gap", null, h("input", { id: "words", type: "search", maxlength: 100, "aria-label": label, placeholder: label, value: ui.words, typed })),
    ui.found && section("Rules", ui.found.length ? rows(ui.found.map(card => row(card, () => readRule(card)))) : nothing("Nothing matches."))];
}

const TABS = {
  sheet: ["Sheet", sheetTab, "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z"],
  gear: ["Gear", gearTab, "M5 9h14l1 12H4zM9 9V6a3 3 0 016 0v3"],
  magic: ["Spells", () => groups(state.magic), "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z"],
  party: ["Party", partyTab, "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7M18 14c3 1 4 3 4 6"],
  log: ["Log", logTab, "M4 6h16M4 12h16M4 18h10"],
  rules: ["Rules", rulesTab, "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14"],
};

function tabBar() {
  const own = state.sheet ? ["sheet", "gear", ...state.magic.length ? ["magic"] : []] : [];
  const open = tab => { set({ tab, error: "" }); if (tab === "rules") searchRules(ui.words || ""); };
  return h("nav", { "aria-label": "Pages" }, [...own, "party", "log", "rules"].map(tab =>
    h("button", { tap: () => open(tab), "aria-current": tab === ui.tab && "page" },
      h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: TABS[tab][2] })), TABS[tab][0])));
}

// Joining

function picking() {
  const { choices } = state;
  if (ui.making) {
    const select = (id, label, options) => options.length > 0 &&
      field(label, h("select", { id }, h("option", { value: "" }, "Let the dice say"), options.map(name => h("option", null, name))));
    const value = id => byId(id)?.value || "";
    const make = () => send("make", { name: value("name"), class: value("class"), race: value("race"), scores: value("scores") });
    return section("A new character", h("div.stack", null,
      field("Name", h("input", { id: "name", maxlength: 80, placeholder: "Or leave it to the dice" })),
      select("race", "Race", choices.races), select("class", choices.class_word, choices.classes),
      field("Scores, if you rolled your own", h("input", { id: "scores", maxlength: 80, placeholder: choices.stats })),
      nothing("The rest is rolled, and a starter kit is bought."),
      button("Make", make, "main"), button("Back", () => set({ making: false, error: "" }), "quiet")));
  }
  return [section("Who are you?", choices.characters.length
    ? rows(choices.characters.map(card => row(card, !card.is_spent && (() => send("pick", { character: card.name })))))
    : nothing("The party has nobody in it yet.")),
  choices.characters.some(card => card.is_spent) && h("p.soft.gap", null, "If yours is on another phone, the GM can move them to this one."),
  h("div.stack.gap", null, button("Make a character", () => set({ making: true, error: "" }), "main"),
    button("Show the whole table", () => send("pick", { is_watching: true }), "", "For a tablet, with no character"))];
}

// Around the tabs

function heading() {
  const { sheet, table } = state;
  const names = (name, title) => h("div.wide", null, h("h1", null, name), h("p.title", null, title));
  if (!sheet) return h("div.across", null, names(table.party, table.game), h("p.soft", null, table.time));
  return [h("div.across", null, names(sheet.name, sheet.title),
    h("button.dice", { tap: changeDice, more: ui.ownDice && "own" }, ui.ownDice ? "My dice" : "App dice"),
    h("button.shield", { tap: opener(sheet.ac) }, h("span.caption", null, "AC"), h("span.figure", null, sheet.ac.value))),
  h("button.hp.across", { tap: opener(sheet.hp) }, h("span.caption", null, "HP"), h("span.figure", null, sheet.hp.value),
    bar(sheet.hp.hp), sheet.hp.note && h("b.bad", null, sheet.hp.note))];
}

// Two lines of someone else's action: how it ended for this character, or else how it began.
function gist(lines) {
  const own = lines.filter(line => state.me.character && line.text.includes(state.me.character));
  return lines.length <= 2 || !own.length ? lines.slice(0, 2) : [...new Set([lines[0], ...own])].slice(-2);
}

function latest() {
  const all = ui.news?.lines || lastAction(), lines = ui.news ? all : gist(all), rest = all.length - lines.length;
  const roll = ui.news ? ui.news.roll : lines.every((line, at) => line === all[at]) && state.log.roll;
  const more = rest > 0 && ui.tab !== "log" && h("button.button",
    { tap: () => set({ tab: "log", journal: false }), "aria-label": `${rest} more in the log` }, `+${rest}`);
  const undo = state.me.undo && (ui.news || ui.tab === "log") && h("button.button",
    { tap: () => send("undo", {}), "aria-label": `Undo: ${state.me.undo}` }, "Undo");
  return lines.length > 0 && h("div.strip.across", null,
    roll && h("span.die.figure", { more: roll.tone, "aria-hidden": true }, h("span", null, roll.number)),
    h("div.wide", null, roll && h("b", { more: roll.tone }, roll.verdict),
      lines.map(line => h("p", { more: [!roll && line.tone, ui.news ? "prose" : "clip"].filter(Boolean).join(" ") }, line.text))), more, undo);
}

function strips(isSeated) {
  const { me, sheet, table } = state, strip = (more, ...body) => h("div.strip.across", { more }, body);
  const cancel = me.can_cancel && button("Cancel", () => send("cancel", {}));
  return [
    !ui.online && strip("banner lost", h("p.wide", { role: "status" }, NO_CONNECTION)),
    ui.error && !dialogBody() ? strip("", h("div.wide", null, error()))
      : me.waiting ? strip("", h("p.wide.warn", { role: "status" }, me.waiting), cancel) : isSeated && latest(),
    isMyGo() ? strip("banner", h("p.wide", null, "Your go"), sheet.end_go && deedButton(sheet.end_go))
      : me.is_watching && table.turn && strip("banner", h("p.wide", null, `${table.turn}’s go`)),
  ];
}

// What slides up: a question, a card's deeds, or a page of the rules

function keypad() {
  const press = key => () => set({ keyed: key === "⌫" ? ui.keyed.slice(0, -1) : ui.keyed + (key === "and" ? " " : key) });
  const labels = { "⌫": "Delete", and: "Next die" };
  return [h("input.shown", { readonly: "", value: ui.keyed, placeholder: "What the dice show", "aria-label": "What the dice show" }),
    h("div.keys", null, [..."123456789", "and", "0", "⌫"].map(key => h("button", { tap: press(key), "aria-label": labels[key] }, key)))];
}

function rolling() {
  const byApp = more => button("Roll it for me", () => reply({ text: "" }), more);
  if (!ui.keypad) return [byApp("main"), button("I rolled my own", () => set({ keypad: true }))];
  const enter = () => ui.keyed.trim() ? reply({ text: ui.keyed }) : set({ error: "Tap in what the dice show." });
  return [keypad(), h("div.pair", null, byApp(), button("Enter", enter, "main"))];
}

function choosing(question) {
  const { options, most } = question, card = option => ({ name: option.label, is_spent: option.dim });
  const ticked = ui.ticked || options.flatMap((option, at) => option.ticked ? [at] : []), isSeveral = question.kind === "several";
  const tick = at => set({ ticked: ticked.includes(at) ? ticked.filter(other => other !== at) : [...ticked, at].slice(-most) });
  return [rows(options.map((option, at) => {
    const node = row(card(option), () => isSeveral ? tick(at) : reply({ picked: [at] }), isSeveral && h("span.tick"));
    if (option.detail) node.firstChild.append(h("small", null, option.detail));
    if (isSeveral) node.setAttribute("aria-pressed", ticked.includes(at));
    return node;
  })), isSeveral && button("Done", () => reply({ picked: ticked }), "main", `${ticked.length} chosen, of up to ${most}`)];
}

function typing(question) {
  // The draft outlasts a question from the GM, and one that is refused and asked again.
  const id = `answer${question.number}`, text = ui.draft?.question === question.text ? ui.draft.text : question.current;
  const typed = event => { ui.draft = question.kind === "write" && { question: question.text, text: event.target.value }; };
  const props = { id, "aria-label": question.text, placeholder: question.hint, typed };
  const control = question.kind === "write" ? h("textarea", { ...props, rows: 7 }, text)
    : h("input", { ...props, value: question.current, autocomplete: "off", enterkeyhint: "done" });
  return [control, h("button.button.main", { id: "enter", tap: () => reply({ text: byId(id).value }) }, "Done")];
}

function dialogBody() {
  const question = state.me.question, card = ui.card && cardNamed(ui.card);
  const title = text => h("h1", { id: "asked", tabindex: -1, autofocus: "" }, text);
  const close = label => button(label, dismiss, "quiet close");
  if (question) {
    const isRoll = question.kind === "roll";
    return [`question${question.number}`, question.is_passed && h("p.caption", null, "FROM THE GM"),
      question.so_far.map(line => h("p.soft", null, line.text)), title(question.text),
      isRoll && question.hint && h("p.need", null, question.hint), error(),
      isRoll ? rolling() : [question.options.length > 0 && choosing(question), question.takes_text && typing(question)],
      close(question.is_passed ? "Hand it back to the GM" : "Cancel")];
  }
  if (card) return [`card ${card.id}`, h("div.across", null, h("div.wide", null, title(card.name)), card.value && h("b", null, card.value), pips(card)),
    card.about && h("p.prose", null, card.about), error(), h("div.pair.deeds", null, (card.deeds || []).map((deed, at) => deedButton(deed, !at && "main"))), close("Close")];
  return ui.article && ["article", title(ui.article.name), ui.article.sections.map(part => h("section.stack", null,
    part.title && h("h2", null, part.title), part.text && h("p.prose", null, part.text),
    part.rows.length > 0 && h("div.scroll", null, h("table", null, part.header.length > 0 && h("tr", null, part.header.map(cell => h("th", null, cell))),
      part.rows.map(cells => h("tr", null, cells.map(cell => h("td", null, cell)))))))), close("Close")];
}

function dismiss() {
  if (state.me.question?.kind === "write") ui.draft = null;
  if (state.me.question) send("cancel", { question: state.me.question.number });
  else set({ card: null, article: null, error: "" });
}

function draw() {
  const { me, table } = state, app = byId("app"), dialog = byId("dialog");
  if (!me) return;
  const isSeated = Boolean(me.character) || me.is_watching;
  if (!table) patch(app, h("div", null, h("main.join", null, h("p", { role: "status" }, me.waiting))));
  else {
    const page = isSeated ? ui.tab + (ui.tab === "gear" && ui.wares ? "-shop" : "") : "picking";
    document.title = me.character || table.party;
    app.className = me.is_watching ? "table" : "";
    patch(app, h("div", null, h("header", null, heading()),
      h("main", { id: page, "aria-busy": ui.busy && "true" }, isSeated ? TABS[ui.tab][1]() : picking()),
      h("footer", null, h("div", null, strips(isSeated)), isSeated && tabBar())));
  }
  const [id, ...body] = (table && dialogBody()) || [], isNew = id !== dialog.firstChild?.id;
  const lostNote = !ui.online && h("p.bad", { role: "status" }, NO_CONNECTION);  // since it covers the banner
  patch(dialog, h("div", null, id && h("div.stack", { id }, body, lostNote)));
  if (id && !dialog.open) dialog.showModal();
  if (!id && dialog.open) dialog.close();
  if (id && isNew) (dialog.querySelector(".rows") ? byId("asked") : dialog.querySelector("[id^=answer]") || byId("asked")).focus();
}

byId("dialog").addEventListener("cancel", event => { event.preventDefault(); dismiss(); });
byId("dialog").addEventListener("click", event => { if (event.target.id === "dialog" && !state.me.question) dismiss(); });
byId("dialog").addEventListener("keydown", event => {
  if (event.key === "Enter" && event.target.tagName === "INPUT") { event.preventDefault(); byId("enter")?.click(); }
});
// A question that slides in under a thumb must not take the tap that was meant for something else.
addEventListener("click", event => { if (Date.now() - ui.interrupted < SETTLE_MS) event.stopPropagation(); }, true);
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pageshow", connect);
