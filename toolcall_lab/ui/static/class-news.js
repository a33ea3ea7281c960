// Reruns the page when the class has changed. See ui/class_page/news.py.
const EVERY_MS = 2000;
const MOST_POSTPONEMENTS = 2;
const watchers = new WeakMap();

function watch() {
  const watcher = { postponed: 0 };
  const ask = async () => {
    if (document.hidden) return;
    const response = await fetch(watcher.component.data.url, { signal: AbortSignal.timeout(5 * EVERY_MS) });
    if (!response.ok || (await response.text()) === watcher.component.data.drawn) {
      watcher.postponed = 0;
      return;
    }
    // A short run or a check finishes first, and its own rerun brings the news.
    const busy = document.querySelector('[data-test-script-state="running"]');
    if (busy && watcher.postponed++ < MOST_POSTPONEMENTS) return;
    watcher.postponed = 0;
    watcher.component.setStateValue("heard", Date.now());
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
