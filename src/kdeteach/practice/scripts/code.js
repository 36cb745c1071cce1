// A cell's code: a <pre> until the reader clicks it, and an editor from then on.
import { html } from "../../plotting/scripts/dom.js";

/** How far into the <pre>'s text the reader has clicked. @param {HTMLElement} pre */
function clickedAt(pre) {
  const [selection, before] = [getSelection(), new Range()];
  if (!selection?.anchorNode || !pre.contains(selection.anchorNode)) return undefined;
  before.setStart(pre, 0);
  before.setEnd(selection.anchorNode, selection.anchorOffset);
  return before.toString().length;
}

/** The book's own code in a cell of the page. @param {Element} cell */
export function codeIn(cell) {
  return cell.querySelector(".cell_input pre")?.textContent.replace(/\n$/, "") ?? "";
}

/**
 * @param {HTMLElement} pre @param {string} original @param {PagePython} python
 * @param {Omit<EditorOptions, "code"> & { failed(message: string): void }} options
 */
export function makeCode(pre, original, python, options) {
  const coloured = [...pre.childNodes];
  let code = original;
  /** @type {Editor | undefined} */
  let editor;

  /** @param {number} [offset] */
  async function edit(offset) {
    try {
      const makeEditor = await python.loadEditor();
      if (!editor) {
        const place = html("div", { class: "kde-editor" });
        pre.replaceWith(place);
        editor = makeEditor(place, {
          ...options,
          code,
          changed(typed) {
            code = typed;
            options.changed(typed);
          },
        });
      }
      const gap = code.indexOf("return ...") + "return ".length; // a starter's, ready to be typed over
      const atGap = code.includes("return ...") && (offset ?? gap) >= gap;
      if (atGap && code === original) editor.focus(gap, gap + "...".length);
      else editor.focus(offset ?? code.length);
    } catch (error) {
      options.failed(/** @type {Error} */ (error).message);
    }
  }

  // A drag selects some text to copy, and starts no edit.
  pre.addEventListener("click", () => (getSelection()?.isCollapsed ?? true) && edit(clickedAt(pre)));
  pre.addEventListener("keydown", ({ key, shiftKey }) => key === "Enter" && (shiftKey ? options.run() : edit()));
  return {
    edit,
    get: () => code,
    /** @param {string} next */
    set(next) {
      if (next === code) return;
      code = next;
      editor?.setCode(code);
      pre.replaceChildren(...(code === original ? coloured : [`${code}\n`]));
    },
  };
}
