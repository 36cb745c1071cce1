// The code editor: CodeMirror, dressed as the book's code blocks. The build bundles it, and python.js fetches it.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { forceParsing, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** Marks a change that the page made, and not the reader. */
const byPage = Annotation.define();

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--kde-accent-text)" },
  { tag: [tags.string, tags.escape], color: "var(--kde-other-text)" },
  { tag: tags.number, color: "var(--kde-curve-text)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--kde-bump-text)" },
  { tag: tags.comment, color: "var(--kde-muted-text)" },
]);

const look = EditorView.theme({
  "&": { borderRadius: "0.5rem", fontSize: "0.83rem" },
  "&.cm-focused": { outline: "2px solid var(--kde-accent)", outlineOffset: "2px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  "&.cm-editor .cm-content": { padding: "0.8em 0", outline: "none", caretColor: "var(--kde-ink)" },
  ".cm-line": { padding: "0 0.7em 0 calc(0.7em + 6ch)", textIndent: "-6ch" },
  "&.cm-editor .cm-gutters": { border: "none", color: "var(--kde-muted-text)", background: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0 0 0.7em" },
  "@media (max-width: 40rem)": { ".cm-scroller": { fontSize: "0.78rem" } },
  // iOS zooms in on a field with smaller letters.
  "@media (pointer: coarse)": { ".cm-scroller": { fontSize: "max(16px, 0.83rem)" } },
});

/** Keeps a phone from mending code as if it were prose. On iOS, no spelling check means no curly quotes. */
const AS_TYPED = { spellcheck: "false", autocorrect: "off", autocapitalize: "off", writingsuggestions: "false" };

/** The indent of a new line comes from the parse, which a slow phone may not have finished. */
const parseBeforeEnter = {
  key: "Enter",
  run(/** @type {EditorView} */ view) {
    forceParsing(view, view.state.doc.length, 500);
    return false; // the usual Enter follows
  },
};

/** @type {MakeEditor} */
export function makeEditor(parent, { code, label, changed, run }) {
  const runKey = {
    key: "Shift-Enter",
    run() {
      run();
      return true;
    },
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(colours),
      look,
      lineNumbers(),
      EditorView.lineWrapping,
      indentUnit.of("    "),
      indentOnInput(),
      history(),
      keymap.of([runKey, parseBeforeEnter, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", ...AS_TYPED }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(byPage))) changed(state.doc.toString());
      }),
    ],
  });
  return {
    setCode(code) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: code },
        annotations: [byPage.of(true), isolateHistory.of("full")],
      });
    },
    focus(from, to = from) {
      const [anchor, head] = [from, to].map((offset) => Math.min(offset, view.state.doc.length));
      view.focus();
      view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    },
  };
}
