// On a static page: mounts every figure, and follows links to one.
import { mountWritten } from "./figure.js";
import { stateFrom } from "./share.js";

const mounted = [...document.querySelectorAll("figure.kde-figure:not(.kde-live)")].map((figure, i) => {
  figure.id = `figure-${i + 1}`;
  return mountWritten(figure);
});

function followAddress() {
  const [id, query] = location.hash.slice(1).split("?");
  const asked = mounted.find(({ figure }) => figure.id === id);
  asked?.show(stateFrom(query, asked.scene));
  asked?.figure.scrollIntoView({ block: "center" });
}

followAddress();
addEventListener("load", followAddress);
addEventListener("hashchange", followAddress);
