// A cell that runs in the page. It only carries code to Python, and shows what comes back.
import { button, copied, html, setText, writtenData } from "../../plotting/scripts/dom.js";
import { mountFiguresOnPage } from "../../plotting/scripts/page.js";
import { codeIn, makeCode } from "./code.js";
import { mountShown } from "./question.js";

/** @param {CellResult} result */
function resultNodes({ printed, html: markup, error }) {
  const text = printed && html("pre", { class: "kde-printed", tabindex: 0 }, printed);
  const shown = Object.assign(html("div"), { innerHTML: markup ?? "" }); // Python has escaped the reader's text
  return [text, shown, error && html("pre", { class: "kde-traceback" }, error)].filter((node) => !!node);
}

/**
 * `above` gives the code of the cells above, each as it last ran without an error.
 * @param {HTMLElement} root @param {Slot} slot @param {() => string[]} above @param {PagePython} python
 */
export function mountCell(root, slot, above, python) {
  const original = codeIn(root);
  /** @type {string | undefined} */
  const marking = root.matches(".kde-exercise") ? writtenData(root).marking : undefined;
  const pre = /** @type {HTMLElement} */ (root.querySelector(".cell_input pre"));
  const output = /** @type {HTMLElement} */ (root.querySelector(".kde-output"));
  const booksOutput = [...output.childNodes];
  /** The code that gave the output which now shows, and the code that is running. */
  let [shownFor, running] = [original, /** @type {string | undefined} */ (undefined)];

  /** @param {string} text */
  const unlessOriginal = (text) => (text === original ? undefined : text);

  function show(message = "") {
    const { ran, aside, done } = slot.read();
    const stale = code.get() !== shownFor;
    const passed = marking && done && shownFor === original ? "You have passed this one. " : "";
    const edited = ran === code.get() ? "Run your code to see its result." : "Edited, and not yet run.";
    const untouched = code.get() === original && shownFor === original;
    putBack.hidden = untouched && aside === undefined;
    setText(putBack, untouched ? "Bring mine back" : "Put back");
    stop.hidden = running === undefined;
    output.ariaBusy = `${running !== undefined}`;
    output.classList.toggle("kde-stale", stale);
    setText(status, message || passed + (stale && running === undefined ? edited : ""));
  }

  async function run() {
    const asked = code.get();
    if (running === asked) return;
    if (running !== undefined) python.stopPython(); // the reader has mended an endless loop
    running = asked;
    setText(news, "");
    show();
    /** @type {Progress} */
    const progress = (text, share) => show(share === undefined ? text : `${text} ${Math.round(share * 10) * 10}%`);
    let message = "";
    try {
      const question = JSON.stringify({ code: asked, above: above(), marking });
      present(asked, JSON.parse(await python.askPython("cell", question, progress)));
    } catch (error) {
      const { name, message: cause } = /** @type {Error} */ (error);
      message = name === "AbortError" ? "Stopped. Your code is still here." : `${cause} Press Run to try again.`;
    }
    if (running !== asked) return;
    running = undefined;
    if (document.activeElement === stop) start.focus();
    show(message);
  }

  /** @param {string} asked @param {CellResult} result */
  function present(asked, result) {
    shownFor = asked;
    output.replaceChildren(...resultNodes(result));
    if (asked === original && output.querySelector(":scope > div > figure")) mountFiguresOnPage(); // with its link
    mountShown(output);
    root.dispatchEvent(new Event("kde-ran"));
    if (!result.error) slot.change({ ran: unlessOriginal(asked) });
    if (result.passed) slot.change({ done: true });
    setText(news, result.error ?? output.querySelector(".kde-feedback")?.textContent ?? `Done. ${result.printed}`);
  }

  function swap() {
    const { code: mine, aside } = slot.read();
    if (running !== undefined) python.stopPython();
    const untouched = mine === undefined && shownFor === original;
    slot.change({ code: untouched ? aside : undefined, aside: mine, ran: undefined });
    code.set(slot.read().code ?? original);
    shownFor = original;
    output.replaceChildren(...booksOutput);
    show();
    if (putBack.hidden) start.focus();
  }

  /** @param {string} typed */
  function changed(typed) {
    slot.change(typed === original ? { code: undefined, ran: undefined } : { code: typed, aside: undefined });
    show();
  }

  const copy = async () => show((await copied(code.get())) ? "Copied." : "This browser would not copy it.");
  const status = html("span", { class: "kde-status", "aria-live": "polite" });
  const news = html("span", { class: "kde-unseen", "aria-live": "polite" }); // the result, for a screen reader
  const start = button("Run", run, { class: "kde-run", title: "Shift+Enter" });
  const stop = button("Stop", python.stopPython, { class: "kde-stop" });
  const putBack = button("Put back", swap);
  const edit = button("Edit", () => code.edit());
  const tools = html(
    "div",
    { class: "kde-cell-tools" },
    start,
    stop,
    edit,
    putBack,
    button("Copy", copy),
    status,
    news,
  );
  pre.parentElement?.after(tools);
  const label = marking ? "Your answer, in Python" : "Python code";
  const code = makeCode(pre, original, python, { label, changed, run, failed: show });
  slot.watch(() => {
    code.set(slot.read().code ?? original);
    show();
  });
}
