// On a static page, the form asks the page's Python, which is fetched at the first question.
import { html } from "../../plotting/scripts/dom.js";
import { askPython, whyNoPython } from "../../site/scripts/python.js";
import { mountForm } from "./form.js";

/** @type {Ask} */
async function askPagePython(question, bytes, progress) {
  try {
    return await askPython("form", question, progress, bytes);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    throw new Error(`${message} Press Check to try again, or use the command kdeteach check.`);
  }
}

/** @param {Element} root */
function mountFormOnPage(root) {
  const instead =
    "To check your own data, download this notebook at the foot of the page, or use the command kdeteach check FILE.";
  const cause = whyNoPython();
  if (cause) root.prepend(html("p", { class: "kde-form" }, `${cause} ${instead}`));
  else mountForm(root, askPagePython);
}

document.querySelectorAll(".kde-own").forEach(mountFormOnPage);
