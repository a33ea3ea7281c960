// The browser half of widget.py. docs/exercises.md says how to build it into ../static/editor.js.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, temporarilySetTabFocusMode } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, showPanel } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const PAUSE_MS = 1500;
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
  ".lab-editor-action": { minHeight: "2.5rem", padding: "0 1.25rem", font: "1rem var(--st-font)", color: "white", background: "var(--st-primary-color)", border: "none", borderRadius: "var(--st-button-radius)", cursor: "pointer" },
  ".lab-editor-action:focus-visible": { outline: FOCUS, outlineOffset: "2px" },
});

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

class Editor {
  constructor(component) {
    this.component = component;
    this.revision = component.data.revision;
    this.sent = component.data.code;
    this.press = null;
    this.button = element("button", { type: "button", className: "lab-editor-action", onclick: () => this.act() });
    this.keys = element("span", { className: "lab-editor-keys" });
    this.alert = element("span", { role: "alert" });
    const bar = element("div", { className: "lab-editor-bar" });
    bar.append(this.button, this.keys, this.alert);
    this.view = new EditorView({
      parent: component.parentElement,
      doc: component.data.code,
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

  fits(change) {
    const { limit, full } = this.component.data;
    const fits = change.newDoc.length <= Math.max(limit, change.startState.doc.length);
    if (change.docChanged) this.alert.textContent = fits ? "" : full;
    return fits;
  }

  // The server's copy trails the typing, so it replaces the text only when it has a newer revision.
  update(component) {
    this.component = component;
    const { action, keys, code, revision } = component.data;
    this.button.textContent = action;
    this.keys.textContent = keys;
    if (revision > this.revision) {
      this.revision = revision;
      this.sent = code;
      const changes = { from: 0, to: this.view.state.doc.length, insert: code };
      this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    }
  }

  act() {
    this.press = Date.now();
    this.send();
    return true;
  }

  sendAfterPause() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sendDraft(), PAUSE_MS);
  }

  sendDraft() {
    if (this.view.state.doc.toString() !== this.sent) this.send();
  }

  // The press travels with the code, as state: a trigger would be lost if another rerun overtook it.
  send() {
    this.sent = this.view.state.doc.toString();
    this.component.setStateValue("edit", { code: this.sent, revision: this.revision, press: this.press });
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
