// Draws the whole page, and starts it.

const SETTLE_MS = 400;

function draw() {
  const { me, table } = state,
    app = byId("app"),
    dialog = byId("dialog");
  if (!me) return;
  const isSeated = Boolean(me.character) || me.is_watching;
  if (!table)
    patch(app, h("div", null, h("main.join", null, h("p", { role: "status" }, me.waiting))));
  else {
    const page = isSeated ? ui.tab + (ui.tab === "gear" && ui.wares ? "-shop" : "") : "picking";
    document.title = me.character || table.party;
    app.className = me.is_watching ? "table" : "";
    patch(
      app,
      h(
        "div",
        null,
        h("header", null, heading()),
        h(
          "main",
          { id: page, "aria-busy": ui.busy && "true" },
          isSeated ? TABS[ui.tab][1]() : picking(),
        ),
        h("footer", null, h("div", null, strips(isSeated)), isSeated && tabBar()),
      ),
    );
  }
  const [id, ...body] = (table && dialogBody()) || [],
    isNew = id !== dialog.firstChild?.id;
  const lostNote = !ui.online && h("p.bad", { role: "status" }, NO_CONNECTION); // since it covers the banner
  patch(dialog, h("div", null, id && h("div.stack", { id }, body, lostNote)));
  if (id && !dialog.open) dialog.showModal();
  if (!id && dialog.open) dialog.close();
  if (id && isNew)
    (dialog.querySelector(".rows")
      ? byId("asked")
      : dialog.querySelector("[id^=answer]") || byId("asked")
    ).focus();
}

byId("dialog").addEventListener("cancel", event => {
  event.preventDefault();
  dismiss();
});
byId("dialog").addEventListener("click", event => {
  if (event.target.id === "dialog" && !state.me.question) dismiss();
});
byId("dialog").addEventListener("keydown", event => {
  if (event.key === "Enter" && event.target.tagName === "INPUT") {
    event.preventDefault();
    byId("enter")?.click();
  }
});
addEventListener("keydown", event => {
  if (event.key === "Enter" && event.target.id === "scores") byId("make")?.click();
});
// A question that slides in under a thumb must not take the tap that was meant for something else.
addEventListener(
  "click",
  event => {
    if (Date.now() - ui.interrupted < SETTLE_MS) event.stopPropagation();
  },
  true,
);
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pageshow", connect);
