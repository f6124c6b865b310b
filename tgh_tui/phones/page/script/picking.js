// Picking a character, or making one.

function picking() {
  const { choices } = state;
  if (ui.making) {
    const select = (id, label, options) =>
      options.length > 0 &&
      field(
        label,
        h(
          "select",
          { id },
          h("option", { value: "" }, "Let the dice say"),
          options.map(name => h("option", null, name)),
        ),
      );
    const value = id => byId(id)?.value || "";
    const make = () =>
      send("make", {
        name: value("name"),
        class: value("class"),
        race: value("race"),
        scores: value("scores"),
      });
    return section(
      "A new character",
      h(
        "div.stack",
        null,
        field(
          "Name",
          h("input", { id: "name", maxlength: 80, placeholder: "Or leave it to the dice" }),
        ),
        select("race", "Race", choices.races),
        select("class", choices.class_word, choices.classes),
        field(
          "Scores, if you rolled your own",
          h("input", { id: "scores", maxlength: 80, placeholder: choices.stats }),
        ),
        nothing("The rest is rolled, and a starter kit is bought."),
        h("button.button.main", { id: "make", tap: make }, "Make"),
        button("Back", () => set({ making: false, error: "" }), "quiet"),
      ),
    );
  }
  return [
    section(
      "Who are you?",
      choices.characters.length
        ? rows(
            choices.characters.map(card =>
              row(card, !card.is_spent && (() => send("pick", { character: card.name }))),
            ),
          )
        : nothing("The party has nobody in it yet."),
    ),
    choices.characters.some(card => card.is_spent) &&
      h("p.soft.gap", null, "If yours is on another phone, the GM can move them to this one."),
    h(
      "div.stack.gap",
      null,
      button("Make a character", () => set({ making: true, error: "" }), "main"),
      button(
        "Show the whole table",
        () => send("pick", { is_watching: true }),
        "",
        "For a tablet, with no character",
      ),
    ),
  ];
}
