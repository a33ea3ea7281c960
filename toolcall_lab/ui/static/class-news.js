// Reruns the page when the class has changed. See ui/pages/classroom/news.py.
const EVERY_MS = 3000;
const watchers = new WeakMap();

function watch() {
  const watcher = { postponed: false };
  const ask = async () => {
    if (document.hidden) return;
    const response = await fetch(watcher.component.data.url, { signal: AbortSignal.timeout(5 * EVERY_MS) });
    if (!response.ok || (await response.text()) === watcher.component.data.drawn) {
      watcher.postponed = false;
      return;
    }
    // A short run or a check finishes first, and its own rerun brings the news.
    const busy = document.querySelector('[data-test-script-state="running"]');
    watcher.postponed = Boolean(busy) && !watcher.postponed;
    if (!watcher.postponed) watcher.component.setStateValue("heard", Date.now());
  };
  // While the server is away, Streamlit says so itself.
  watcher.timer = setInterval(() => ask().catch(() => {}), EVERY_MS);
  return watcher;
}

export default function draw(component) {
  const { parentElement } = component;
  if (!watchers.has(parentElement)) watchers.set(parentElement, watch());
  watchers.get(parentElement).component = component;
  return () => {
    clearInterval(watchers.get(parentElement)?.timer);
    watchers.delete(parentElement);
  };
}
