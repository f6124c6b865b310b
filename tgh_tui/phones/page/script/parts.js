// Buttons, rows, bars and pips, from which the pages are built.

const button = (label, tap, more, detail) =>
  h("button.button", { tap, more }, label, detail && h("small", null, detail));
const rows = items =>
  h(
    "ul.rows",
    null,
    items.map(item => h("li", null, item)),
  );
const section = (title, ...body) => h("section", null, h("h2", null, title), body);
const nothing = text => h("p.soft", null, text);
const deedButton = (deed, more) => button(deed.label, () => perform(deed), more, deed.detail);
const field = (label, control) => h("label", null, label, control);
const error = () => ui.error && h("p.bad.prose", { role: "alert" }, ui.error);
const matches = (text, words) =>
  words
    .toLowerCase()
    .split(/\s+/)
    .every(word => text.toLowerCase().includes(word));

function bar([left, most]) {
  const share = Math.max(0, Math.min(1, left / most)),
    more = share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad";
  return h("span.bar.wide", { more, "aria-hidden": true }, h("i", { fill: 100 * share }));
}

function pips({ pips, chain }) {
  if (!pips) return null;
  const [left, most] = pips,
    label = chain ? `usage die d${chain[left - 1]}` : `${left} of ${most} left`;
  const isOn = at => (chain ? at === left - 1 : at < left);
  return h(
    "span.pips",
    { role: "img", "aria-label": label, more: chain && "chain" },
    Array.from({ length: Math.max(left, most) }, (_, at) =>
      h("i", { more: isOn(at) && "on" }, chain && `${chain[at]}`),
    ),
  );
}

const opener = card => () => set({ card: card.id, error: "" });

function row(card, tap = (card.deeds || card.about) && opener(card), ...extra) {
  const more = [card.is_spent && "spent", card.look].filter(Boolean).join(" ");
  return h(
    `${tap ? "button" : "div"}.row.across`,
    { tap, more },
    h(
      "span.wide",
      null,
      h("b", { more: card.tone }, card.name),
      card.note && h("small.brief", null, card.note),
      card.hp && bar(card.hp),
    ),
    card.value && h("span.value", null, card.value),
    pips(card),
    extra,
  );
}

const tile = card =>
  h(
    "li",
    null,
    h(
      "button.tile",
      { tap: opener(card) },
      h("span.caption", null, card.name),
      h("span.figure", { more: card.tone }, card.value),
      card.note && h("small", null, card.note),
    ),
  );

const groups = all =>
  (all || []).map(group =>
    section(
      group.title,
      group.is_tiles
        ? h("ul.tiles", null, group.cards.map(tile))
        : rows(group.cards.map(card => row(card))),
    ),
  );

function cardNamed(id) {
  const all = [state.sheet?.groups, state.gear, state.magic, ui.wares]
    .flat()
    .flatMap(group => group?.cards || []);
  return [...all, state.sheet?.hp, state.sheet?.ac].find(card => card && card.id === id);
}
