// What the server has sent, and sending back which deed or answer was tapped.

const SILENCE_MS = 25000;
const RETRY_MS = 1000;
const TRIES = 20;
const NO_CONNECTION = "No connection. Trying again…";
const state = {};
const ui = { tab: "sheet", online: true, ownDice: localStorage.dice === "own" };
let stream, watchdog, retry;

function connect() {
  stream?.close();
  clearTimeout(retry);
  stream = new EventSource("/api/events");
  stream.onmessage = event => {
    expectNews(SILENCE_MS);
    ui.online = true;
    receive(JSON.parse(event.data));
  };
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

// When two players roll together, the later roll must not wipe out the earlier one unread.
const OWN_ROLL_STAYS_MS = 3000;
function retireNews() {
  const { news } = ui,
    left = news?.roll ? ui.newsAt + OWN_ROLL_STAYS_MS - Date.now() : 0;
  if (left > 0) setTimeout(() => ui.news === news && set({ news: null }), left);
  else ui.news = null;
}

function receive(parts) {
  const before = state.me,
    wasMyGo = isMyGo(),
    latest = state.log?.lines.at(-1)?.text;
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
    Object.assign(ui, {
      tab: me.character ? "sheet" : "party",
      card: null,
      wares: null,
      making: false,
    });
  // What their new character did on another phone is no news.
  if (me.character !== before?.character) ui.news = null;
  else if (me.news?.number !== before?.news?.number && before)
    Object.assign(ui, { news: me.news, newsAt: Date.now(), error: "" });
  else if (state.log?.lines.at(-1)?.text !== latest) {
    retireNews();
    if (!ui.making && !dialogBody()) ui.error = ""; // at the foot, it would hide what happens next
  }
  if (before?.question && me.run !== before.run)
    ui.error = `tgh was restarted, which dropped this: ${before.question.text}`;
  else if (before?.question?.kind === "write" && !me.question && me.news?.lines[0].tone !== "bad")
    ui.draft = null;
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
  // Several numbers are quicker to correct than to tap in again.
  const keyed = error && ui.keyed?.includes(" ") ? ui.keyed : "";
  set({ busy: false, error, keyed, card: error ? ui.card : null });
  if (state.me.done !== id && !error) expectNews(2000);
}

const perform = deed => send("deed", { deed: deed.id, own_dice: ui.ownDice });
const reply = answer => send("answer", { question: state.me.question.number, reply: answer });
const lastAction = () => state.log.lines.slice(state.log.lines.length - state.log.latest);
const isMyGo = () => Boolean(state.sheet?.go);

function set(changes) {
  Object.assign(ui, changes);
  draw();
}
