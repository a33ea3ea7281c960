// What the page does without a rerun. See ui/runs/feed.py for the other end of the feed.
const RETRY_MS = 1000;
const PATIENCE_MS = 8000;
const DOUBLE_CLICK_MS = 700;
const SETTLING_MS = 15000;
const CONNECTED = '[data-test-connection-state="CONNECTED"]';
const IDLE = `${CONNECTED}[data-test-script-state="notRunning"]`;
const HIDDEN = ".st-key-redraw-panel, .st-key-reconnect";
let socket = null;
let followed = null; // The name of the ticket whose rows the panel shows.
let unanswered = null; // A Run button that was pressed over the socket, and has had no reply yet.
let retry = null;
let moved = false; // The learner has done something that has no entry in the history yet.
let travelled = 0; // Above 0 if the last thing that the learner did was Back or Forward.
let awaited = false; // Something may be on its way to Streamlit.
let connection = "new";

const place = (name) => document.querySelector(`[data-place="${name}"]`);

const readAddress = () => dispatchEvent(new PopStateEvent("popstate")); // Nothing else makes Streamlit do so.

// One move makes one entry in the history. Streamlit would make one each time that the address is written.
const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
history.pushState = history.replaceState = (state, title, address) => {
  const to = new URL(address, location);
  const here = new URLSearchParams(location.search);
  const leaves = to.pathname !== location.pathname;
  const lacksRun = here.has("scenario") && !here.has("run");
  if (travelled && (leaves || !lacksRun)) {
    // A late answer, about the entry that was left. It may have crossed the news of the move, so repeat that.
    if (travelled++ === 1) setTimeout(readAddress);
    return;
  }
  if (leaves) unanswered = null;
  else if (!to.search) return; // The menu's entry for this very page.
  if (!moved || (lacksRun && !leaves)) return replace(state, title, address);
  moved = false;
  push(state, title, address);
};

for (const kind of ["click", "keydown", "change", "drop"])
  addEventListener(
    kind,
    (event) => {
      if (event.target.closest?.(HIDDEN)) return;
      [travelled, moved] = [0, true];
    },
    true,
  );

addEventListener("popstate", (event) => {
  if (!event.isTrusted) return;
  [travelled, awaited, moved, unanswered] = [1, true, false, null];
});

function patch(name, count, rows) {
  const target = place(name);
  while (target.children.length > count) target.lastElementChild.remove();
  while (target.children.length < count) target.append(document.createElement("div"));
  // The server has escaped all text in these rows.
  for (const [at, row] of Object.entries(rows)) target.children[at].innerHTML = row;
}

function receive({ name, places = {}, query, done }) {
  if (name !== followed) return;
  const pressed = unanswered;
  unanswered = null;
  if (pressed && query && location.search !== `?${query}`) history.pushState({}, "", `?${query}`);
  for (const [where, [count, rows]] of Object.entries(places)) patch(where, count, rows);
  if (done) redraw(name, 3 * RETRY_MS);
}

// Whether the run is at rest or the connection is lost, the panel is drawn again, with a new ticket if need be.
function redraw(name, wait) {
  clearTimeout(retry);
  if (!name || name !== followed) return;
  document.querySelector(".st-key-redraw-panel button")?.click();
  retry = setTimeout(redraw, wait, name, Math.min(2 * wait, 8 * RETRY_MS));
}

function hangUp() {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
  const button = unanswered;
  unanswered = null;
  if (button) button.click(); // With no socket, this goes to Streamlit.
  retry = setTimeout(redraw, RETRY_MS, followed, 3 * RETRY_MS);
}

function connect() {
  socket = new WebSocket(new URL("lab-feed", location).href.replace("http", "ws"));
  socket.onopen = () => followed && socket.send(followed);
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = hangUp;
}

function send(name) {
  clearTimeout(retry);
  followed = name;
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN) socket.send(name);
}

function follow() {
  const name = place("rows")?.dataset.feed ?? null;
  if (name === followed) return;
  followed = unanswered = null;
  if (name) send(name);
  else awaited = false; // The redraw has come. A quick one never shows as running, so nothing else would say so.
}

// A press must not overtake what went before it, such as a choice in the box. It then follows that through Streamlit.
function pressRun(click) {
  const button = click.target.closest('[class*="st-key-run-"] button');
  const name = button?.closest('[class*="st-key-box-run-"]')?.querySelector("[data-press]")?.dataset.press;
  const rows = place("rows");
  if (!name || !rows || awaited || socket?.readyState !== WebSocket.OPEN || !document.querySelector(IDLE)) {
    awaited ||= Boolean(click.target.closest('button, a, [role="option"]'));
    return;
  }
  click.stopPropagation();
  rows.dataset.feed = name;
  rows.classList.add("lab-tailing");
  send(name);
  unanswered = button;
  setTimeout(() => unanswered === button && hangUp(), PATIENCE_MS);
}

document.addEventListener("click", pressRun, true);
document.addEventListener("keydown", (key) => (awaited ||= !key.target.closest?.('[class*="st-key-run-"]')), true);
connect();

function markRunBox() {
  const shown = document.querySelector("[data-shown]")?.dataset.shown;
  for (const box of document.querySelectorAll("[data-scenario]")) box.classList.toggle("on-show", box.dataset.scenario === shown);
}

// A mark is scrolled to once for each occasion. The page around it may still be loading, so it is held there until the learner acts.
const occasions = new Map();
let held = { mark: null, until: 0 };
const holdMark = () => performance.now() < held.until && document.querySelector(held.mark)?.scrollIntoView();
const pageSize = new ResizeObserver(holdMark);

function scrollToNewMarks() {
  for (const mark of [".lab-scroll-here", ".lab-reveal"]) {
    const occasion = document.querySelector(mark)?.dataset.occasion;
    if (!occasion || occasion === occasions.get(mark)) continue;
    occasions.set(mark, occasion);
    held = { mark, until: performance.now() + SETTLING_MS };
    pageSize.observe(document.querySelector(".stMainBlockContainer"));
    holdMark();
  }
}

for (const kind of ["wheel", "pointerdown", "keydown", "input"]) addEventListener(kind, () => (held.until = 0), { capture: true, passive: true });

new MutationObserver(() => {
  follow();
  for (const place of document.querySelectorAll("[data-svg]:empty")) place.innerHTML = place.dataset.svg;
  const language = new URLSearchParams(location.search).get("lang") === "ko" ? "ko" : "en";
  if (document.documentElement.lang !== language) document.documentElement.lang = language; // Even the same value restyles the page.
  markRunBox();
  scrollToNewMarks();
}).observe(document.body, { subtree: true, childList: true });

// A new process knows nothing of this page, so after any reconnection it is sent the address and every widget.
// While Streamlit is disconnected, reading the address costs no rerun.
new MutationObserver(() => {
  if (document.querySelector(IDLE)) awaited = false;
  const was = connection;
  connection = document.querySelector(CONNECTED) ? "up" : was === "new" ? was : "down";
  if (was === "new" || was === connection) return;
  if (connection === "down" || travelled) readAddress();
  else document.querySelector(".st-key-reconnect button")?.click();
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state", "data-test-script-state"] });

// On a phone the menu covers the page, and Streamlit leaves it open after a choice.
document.addEventListener("click", (click) => {
  if (click.target.closest('[data-testid="stSidebarNavLink"]'))
    document.querySelector('[data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button')?.click();
});

// The next approval appears where the last one was, so the second half of a double click must not reach it.
document.addEventListener(
  "click",
  (click) => {
    if (!click.target.closest('[class*="st-key-tool_approval-"] button')) return;
    if (click.detail > 1) return click.stopPropagation();
    document.body.classList.add("just-decided");
    setTimeout(() => document.body.classList.remove("just-decided"), DOUBLE_CLICK_MS);
  },
  true,
);
