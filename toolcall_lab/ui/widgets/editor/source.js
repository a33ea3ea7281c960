// The browser half of widget.py. docs/maintaining.md says how to build it into ../../static/editor.js.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, temporarilySetTabFocusMode } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, showPanel } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const PAUSE_MS = 1500;
const MAX_SEEN = 8;
const MUTED = "color-mix(in srgb, var(--st-text-color) 72%, transparent)";
const BORDER = "1px solid var(--st-border-color)";
const FOCUS = "2px solid var(--st-primary-color)";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--st-violet-text-color)" },
  { tag: tags.string, color: "var(--st-green-text-color)" },
  { tag: [tags.number, tags.bool, tags.null, tags.meta], color: "var(--st-red-text-color)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], color: "var(--st-blue-text-color)" },
  { tag: tags.comment, color: MUTED, fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { color: "var(--st-text-color)", background: "var(--st-code-background-color)", border: BORDER, borderRadius: "var(--st-base-radius)", overflow: "clip" },
  "&.cm-focused": { outline: FOCUS, outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--st-code-font)", fontSize: "13px", lineHeight: "1.55", maxHeight: "70vh", fontVariantLigatures: "none" },
  // Phones zoom the page when a field with smaller text gets the focus.
  "@media (pointer: coarse)": { ".cm-scroller": { fontSize: "16px" }, ".lab-editor-keys": { display: "none" } },
  ".cm-content": { caretColor: "var(--st-text-color)", minHeight: "9rem", padding: "8px 0" },
  ".cm-gutters": { color: MUTED, background: "var(--st-code-background-color)", border: "none" },
  ".cm-panels": { color: MUTED, background: "var(--st-background-color)", borderTop: BORDER, zIndex: 1 },
  ".lab-editor-bar": { display: "flex", flexWrap: "wrap", alignItems: "center", gap: "4px 12px", padding: "8px", font: "0.8rem var(--st-font)" },
  ".lab-editor-bar [role=alert]": { color: "var(--st-red-text-color)" },
  ".lab-editor-conflict": { flexBasis: "100%", lineHeight: "2.2" },
  ".lab-editor-conflict button": { marginLeft: "8px", padding: "2px 10px", font: "inherit", lineHeight: "1.7", color: "var(--st-text-color)", background: "none", border: BORDER, borderRadius: "var(--st-button-radius)", cursor: "pointer" },
  ".lab-editor-action": { minHeight: "2.5rem", padding: "0 1.25rem", font: "1rem var(--st-font)", color: "white", background: "var(--st-primary-color)", border: "none", borderRadius: "var(--st-button-radius)", cursor: "pointer" },
  ".lab-editor-action:focus-visible": { outline: FOCUS, outlineOffset: "2px" },
});

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

let storage = null; // Holds a draft until the server has it.
try {
  storage = localStorage;
} catch {
  // A browser that blocks other sites' cookies refuses this in a frame.
}

class Editor {
  constructor(component) {
    this.component = component;
    const { name, saved, replacement } = component.data;
    this.storageKey = `toolcall-lab/${name}`;
    const unsaved = JSON.parse(storage?.getItem(this.storageKey) ?? null);
    // The saved draft that this text grew from, then each text that was sent since.
    this.seen = unsaved?.seen ?? [saved];
    this.sent = saved;
    this.replaced = replacement?.id;
    this.press = null;
    this.button = element("button", { type: "button", className: "lab-editor-action", onclick: () => this.act() });
    this.keys = element("span", { className: "lab-editor-keys" });
    this.alert = element("span", { role: "alert" });
    const bar = element("div", { className: "lab-editor-bar" });
    this.question = element("span", { role: "alert" });
    this.theirs = element("button", { type: "button", onclick: () => this.follow(this.component.data.saved) });
    this.mine = element("button", { type: "button", onclick: () => this.overwrite() });
    this.conflict = element("div", { className: "lab-editor-conflict", hidden: true });
    this.conflict.append(this.question, this.theirs, this.mine);
    bar.append(this.conflict, this.button, this.keys, this.alert);
    this.view = new EditorView({
      parent: component.parentElement,
      doc: unsaved?.code ?? saved,
      extensions: [
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        history(),
        lineNumbers(),
        syntaxHighlighting(colours),
        theme,
        showPanel.of(() => ({ dom: bar })),
        keymap.of([
          ...["Ctrl-Enter", "Meta-Enter"].map((key) => ({ key, run: () => this.act() })),
          // By default Escape only clears a selection, and the next Tab would still be caught.
          { key: "Escape", run: temporarilySetTabFocusMode },
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.contentAttributes.of(() => ({ "aria-label": `${this.component.data.label}. ${this.component.data.keys}` })),
        EditorState.transactionFilter.of((change) => (this.fits(change) ? change : [])),
        EditorView.domEventObservers({ blur: () => this.sendDraft() }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && this.sendAfterPause()),
      ],
    });
  }

  get code() {
    return this.view.state.doc.toString();
  }

  fits(change) {
    const { limit, full } = this.component.data;
    const fits = change.newDoc.length <= Math.max(limit, change.startState.doc.length);
    if (change.docChanged) this.alert.textContent = fits ? "" : full;
    return fits;
  }

  update(component) {
    this.component = component;
    const { action, keys, conflict, theirs, mine, saved, replacement, session } = component.data;
    const labels = [[this.button, action], [this.keys, keys], [this.question, conflict], [this.theirs, theirs], [this.mine, mine]];
    for (const [part, text] of labels) part.textContent = text;
    // The saved draft trails the typing. One that this page has never seen comes from another.
    const isNew = !this.seen.includes(saved);
    if (saved === this.code || (isNew && this.code === this.seen[0])) this.follow(saved);
    else this.conflict.hidden = !isNew;
    if (session !== this.session) {
      Object.assign(this, { session, press: null, sent: saved });
      if (this.code !== saved) this.sendAfterPause();
    }
    if (replacement && replacement.id !== this.replaced) {
      this.replaced = replacement.id;
      this.write(replacement.code);
      this.sendDraft();
    }
  }

  write(code) {
    if (code === this.code) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: code };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  follow(saved) {
    this.write(saved);
    this.seen = [saved];
    this.sent = saved;
    this.conflict.hidden = true;
    storage?.removeItem(this.storageKey);
  }

  overwrite() {
    this.seen = [this.component.data.saved];
    this.send();
  }

  act() {
    this.press = Date.now();
    this.send();
    return true;
  }

  // A reload or a closed tab may come before the server has the text.
  keepUntilSaved() {
    storage?.setItem(this.storageKey, JSON.stringify({ code: this.code, seen: this.seen }));
  }

  sendAfterPause() {
    this.keepUntilSaved();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sendDraft(), PAUSE_MS);
  }

  sendDraft() {
    if (this.code !== this.sent) this.send();
    else if (this.code === this.component.data.saved) this.follow(this.code);
  }

  // The press travels with the code, as state: a trigger would be lost if another rerun overtook it.
  send() {
    this.sent = this.code;
    this.component.setStateValue("edit", { code: this.sent, replacing: this.seen, press: this.press, session: this.session });
    if (this.sent === this.component.data.saved) return;
    this.seen = [this.seen[0], ...[...this.seen.slice(1), this.sent].slice(1 - MAX_SEEN)];
    this.keepUntilSaved();
  }

  destroy() {
    clearTimeout(this.timer);
    this.view.destroy();
  }
}

const editors = new WeakMap();

export function draw(component) {
  const { parentElement } = component;
  if (!editors.has(parentElement)) editors.set(parentElement, new Editor(component));
  editors.get(parentElement).update(component);
  return () => {
    editors.get(parentElement)?.destroy();
    editors.delete(parentElement);
  };
}
