// A guess or a question: it takes an answer, replies, and opens what it held back.
import { button, html, newId, setText, writtenData } from "../../plotting/scripts/dom.js";
import { mountWritten } from "../../plotting/scripts/figure.js";
import { isAnswer, replyTo } from "./replies.js";
import { sketchVerdict, takeSketch } from "./sketch.js";
import { takeChoice, takeNumber, takePlace, takeWords } from "./takers.js";

const TAKERS = { choice: takeChoice, number: takeNumber, words: takeWords, place: takePlace, sketch: takeSketch };

/** For a question whose answer nobody keeps. @returns {Slot} */
function passingSlot() {
  const saved = {};
  return { read: () => saved, change: (changes) => Object.assign(saved, changes), watch: (listener) => listener() };
}

/**
 * `held` is the paragraph, further down the page, that a guess holds back.
 * @param {HTMLElement} root @param {Slot} slot @param {HTMLDetailsElement} [held]
 */
export function mountQuestion(root, slot = passingSlot(), held = undefined) {
  /** @type {Asked} */
  const asked = writtenData(root);
  const own = root.querySelector("details");
  const fold = own ?? held;
  const marked = Boolean(asked.right?.length);

  function show() {
    const saved = slot.read();
    const answer = isAnswer(asked, saved.answer) ? saved.answer : undefined;
    const reply = marked && typeof answer === "string" ? replyTo(asked, answer) : undefined;
    const open = Boolean(saved.shown) || (reply ? reply.right : answer !== undefined);
    if (reply) status.innerHTML = reply.markup;
    else setText(status, unmarked(answer));
    if (echo) setText(echo, unmarked(answer));
    root.dataset.verdict = reply ? (reply.right ? "right" : "wrong") : "";
    root.classList.toggle("kde-open", open);
    if (fold) fold.open = open;
    skip.hidden = open || !fold;
    taker.show(saved.draft ?? answer, open);
  }

  /** What is said of an answer that is neither right nor wrong. @param {Given | undefined} answer */
  function unmarked(answer) {
    if (answer === undefined || asked.takes === "words") return "";
    if (Array.isArray(answer)) return sketchVerdict(asked.truth, answer);
    const unit = /\d$/.test(answer.trim()) && asked.unit ? `${asked.unit === "%" ? "" : " "}${asked.unit}` : "";
    return `Your guess: ${answer.replace(/[$`]/g, "")}${unit}`;
  }

  /** @param {Saved} changes */
  function change(changes) {
    const focused = document.activeElement;
    slot.change(changes);
    show();
    // It is done once the reader has both tried it and seen the answer.
    if (root.matches(".kde-open") && slot.read().answer !== undefined) slot.change({ done: true });
    if (focused instanceof HTMLElement && focused.hidden) root.focus({ preventScroll: true });
  }

  const taker = TAKERS[asked.takes]({
    root,
    asked,
    commit(answer) {
      if (isAnswer(asked, answer)) change({ answer, draft: undefined });
      else setText(status, "Type one number, such as 2, 0.25 or 1/4.");
    },
    draft(draft) {
      if (asked.takes === "sketch") change({ draft, answer: undefined, shown: undefined });
      else slot.change({ draft });
    },
  });
  const skip = button("Show me", () => change({ shown: true }), { class: "kde-skip" });
  const status = html("p", { class: "kde-reply", "aria-live": "polite" });
  const echo = held && html("p", { class: "kde-echo" });
  if (echo) held.querySelector("summary")?.after(echo);
  taker.element.append(skip);
  // A sketch's controls stay below the picture, whichever of its two pictures shows.
  if (own && asked.takes === "sketch") own.querySelector(".kde-figure")?.after(status);
  else if (own) own.before(taker.element, status);
  else root.append(taker.element, status);
  if (asked.takes === "sketch") root.append(taker.element);
  fold?.addEventListener("toggle", () => fold.open && !skip.hidden && change({ shown: true }));
  const prompt = Object.assign(root.querySelector("p") ?? root, { id: newId() });
  Object.assign(root, { role: "group", tabIndex: -1 }).setAttribute("aria-labelledby", prompt.id);
  for (const each of [root, held]) each?.classList.add("kde-asking");
  slot.watch(show);
}

/** Brings to life the questions and figures that Python wrote into `root`. @param {Element} root */
export function mountShown(root) {
  for (const question of root.querySelectorAll("div")) if (question.matches(".kde-question")) mountQuestion(question);
  mountWritten(root);
}
