// What slides up: a question, a card's deeds, or a page of the rules.

function keypad() {
  // "and" only follows a number: a stray space cannot be seen, and makes one number pass for two.
  const added = key => (key !== "and" ? key : /\d$/.test(ui.keyed) ? " " : "");
  const press = key => () =>
    set({ keyed: key === "⌫" ? ui.keyed.slice(0, -1) : ui.keyed + added(key) });
  const labels = { "⌫": "Delete" };
  return [
    h("input.shown", {
      readonly: "",
      value: ui.keyed,
      placeholder: "What the dice show",
      "aria-label": "What the dice show",
    }),
    h(
      "div.keys",
      null,
      [..."123456789", "and", "0", "⌫"].map(key =>
        h("button", { tap: press(key), "aria-label": labels[key] }, key),
      ),
    ),
  ];
}

function rolling() {
  const byApp = more => button("Roll it for me", () => reply({ text: "" }), more);
  if (!ui.keypad) return [byApp("main"), button("I rolled my own", () => set({ keypad: true }))];
  const enter = () =>
    ui.keyed.trim() ? reply({ text: ui.keyed }) : set({ error: "Tap in what the dice show." });
  return [keypad(), h("div.pair", null, byApp(), button("Enter", enter, "main"))];
}

function choosing(question) {
  const { options, most } = question,
    card = option => ({ name: option.label, is_spent: option.dim });
  const ticked = ui.ticked || options.flatMap((option, at) => (option.ticked ? [at] : [])),
    isSeveral = question.kind === "several";
  const tick = at =>
    set({
      ticked: ticked.includes(at)
        ? ticked.filter(other => other !== at)
        : [...ticked, at].slice(-most),
    });
  return [
    rows(
      options.map((option, at) => {
        const node = row(
          card(option),
          () => (isSeveral ? tick(at) : reply({ picked: [at] })),
          isSeveral && h("span.tick"),
        );
        if (option.detail) node.firstChild.append(h("small", null, option.detail));
        if (isSeveral) node.setAttribute("aria-pressed", ticked.includes(at));
        return node;
      }),
    ),
    isSeveral &&
      button(
        "Done",
        () => reply({ picked: ticked }),
        "main",
        `${ticked.length} chosen, of up to ${most}`,
      ),
  ];
}

function typing(question) {
  // The draft outlasts a question from the GM, and one that is refused and asked again.
  const id = `answer${question.number}`,
    text = ui.draft?.question === question.text ? ui.draft.text : question.current;
  const typed = event => {
    ui.draft = question.kind === "write" && { question: question.text, text: event.target.value };
  };
  const props = { id, "aria-label": question.text, placeholder: question.hint, typed };
  const control =
    question.kind === "write"
      ? h("textarea", { ...props, rows: 7 }, text)
      : h("input", {
          ...props,
          value: question.current,
          autocomplete: "off",
          enterkeyhint: "done",
        });
  return [
    control,
    h("button.button.main", { id: "enter", tap: () => reply({ text: byId(id).value }) }, "Done"),
  ];
}

const dialogTitle = text => h("h1", { id: "asked", tabindex: -1, autofocus: "" }, text);
const closeButton = label => button(label, dismiss, "quiet close");

function questionBody(question) {
  const isRoll = question.kind === "roll";
  return [
    question.is_passed && h("p.caption", null, "FROM THE GM"),
    question.so_far.map(line => h("p.soft", null, line.text)),
    dialogTitle(question.text),
    isRoll && question.hint && question.hint.split("\n").map(line => h("p.need", null, line)),
    error(),
    isRoll && rolling(),
    question.kind === "confirm" && button("Do it anyway", () => reply({ agreed: true }), "main"),
    !isRoll && question.options.length > 0 && choosing(question),
    !isRoll && question.takes_text && typing(question),
    closeButton(question.is_passed ? "Hand it back to the GM" : "Cancel"),
  ];
}

function cardBody(card) {
  const name = h("div.wide", null, dialogTitle(card.name));
  const deeds = (card.deeds || []).map((deed, at) => deedButton(deed, !at && "main"));
  return [
    h("div.across", null, name, card.value && h("b", null, card.value), pips(card)),
    card.about && h("p.prose", null, card.about),
    error(),
    h("div.pair.deeds", null, deeds),
    closeButton("Close"),
  ];
}

function articlePart({ title, text, header, rows }) {
  const line = (tag, cells) => h("tr", null, ...cells.map(cell => h(tag, null, cell)));
  const lines = [header.length > 0 && line("th", header), rows.map(cells => line("td", cells))];
  return h(
    "section.stack",
    null,
    title && h("h2", null, title),
    text && h("p.prose", null, text),
    rows.length > 0 && h("div.scroll", null, h("table", null, lines)),
  );
}

function articleBody({ name, sections }) {
  return [dialogTitle(name), sections.map(articlePart), closeButton("Close")];
}

// Its id and what is in it, if anything is open.
function dialogBody() {
  const { question } = state.me;
  const card = ui.card && cardNamed(ui.card);
  if (question) return [`question${question.number}`, questionBody(question)];
  if (card) return [`card ${card.id}`, cardBody(card)];
  return ui.article && ["article", articleBody(ui.article)];
}

function dismiss() {
  if (state.me.question?.kind === "write") ui.draft = null;
  if (state.me.question) send("cancel", { question: state.me.question.number });
  else set({ card: null, article: null, error: "" });
}
