// On a static page, the form asks Python in a worker, which is fetched at the first question.
import { html } from "./dom.js";
import { mountForm } from "./form.js";

let worker;

function askWorker(question, bytes, progress) {
  worker ??= new Worker(`${document.documentElement.dataset.python}worker.js`, { type: "module" });
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    const fail = (cause) => {
      worker?.terminate();
      worker = null; // the next question starts afresh
      reject(new Error(`Python could not run in this page (${cause}). Try again, or use the command kdeteach check.`));
    };
    worker.onerror = () => fail("it did not load");
    port1.onmessage = ({ data }) => (data.reply ? resolve(data.reply) : data.error ? fail(data.error) : progress(...data.progress));
    worker.postMessage({ question, bytes }, [port2, bytes]);
  });
}

export function mountFormOnPage(root) {
  const instead = "To check your own data, download this notebook at the foot of the page, or use the command kdeteach check FILE.";
  const explain = (cause) => root.prepend(html("p", { class: "kde-form" }, `${cause} ${instead}`));
  if (!document.documentElement.dataset.python) explain("This copy of the book was built without Python for the browser.");
  else if (location.protocol === "file:") explain("A page that is opened from a folder may not start Python; kdeteach serve gives one that may.");
  else mountForm(root, askWorker);
}
