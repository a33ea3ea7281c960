// What the page does without a rerun. See ui/panel/feed.py for the other end of the feed.
const RETRY_MS = 1000;
const DOUBLE_CLICK_MS = 700;
let followed = null;
let socket = null;
let scrolledFor = null;

function patch(changes) {
  for (const [name, [count, rows]] of Object.entries(changes)) {
    const place = document.querySelector(`[data-place="${name}"][data-feed="${followed}"]`);
    if (!place) continue;
    while (place.children.length > count) place.lastElementChild.remove();
    while (place.children.length < count) place.append(document.createElement("div"));
    // The server has escaped all text in these rows.
    for (const [at, row] of Object.entries(rows)) place.children[at].innerHTML = row;
  }
}

// Whether the run is at rest or the connection is lost, the panel is drawn again, with a new feed if need be.
function redraw(feed, wait) {
  if (followed !== feed) return;
  document.querySelector(".st-key-redraw-panel button")?.click();
  setTimeout(redraw, wait, feed, Math.min(2 * wait, 8 * RETRY_MS));
}

function follow() {
  const feed = document.querySelector('[data-place="rows"]')?.dataset.feed ?? null;
  if (feed === followed) return;
  followed = feed;
  socket?.close();
  if (!feed) return;
  let opened = false;
  socket = new WebSocket(location.origin.replace("http", "ws") + feed);
  socket.onopen = () => (opened = true);
  socket.onmessage = (message) => followed === feed && patch(JSON.parse(message.data));
  socket.onclose = () => setTimeout(redraw, opened ? 0 : RETRY_MS, feed, 3 * RETRY_MS);
}

function markRunBox() {
  const shown = document.querySelector("[data-shown]")?.dataset.shown;
  for (const box of document.querySelectorAll("[data-scenario]")) box.classList.toggle("on-show", box.dataset.scenario === shown);
}

// Text above the question may still be loading, so this follows it for a moment.
function scrollToQuestion() {
  const arrival = document.querySelector(".lab-scroll-here")?.dataset.arrival;
  if (!arrival || arrival === scrolledFor) return;
  scrolledFor = arrival;
  for (const wait of [0, 400, 1200]) setTimeout(() => document.querySelector(".lab-scroll-here")?.scrollIntoView(), wait);
}

new MutationObserver(() => {
  follow();
  for (const place of document.querySelectorAll("[data-svg]:empty")) place.innerHTML = place.dataset.svg;
  markRunBox();
  scrollToQuestion();
}).observe(document.body, { subtree: true, childList: true });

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
