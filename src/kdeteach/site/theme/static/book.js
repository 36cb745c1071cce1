// The theme switch, the contents button and the copy buttons. It runs first, so that no wrong theme flashes.
(() => {
  const root = document.documentElement;
  const narrow = matchMedia("(max-width: 60rem)");
  const usualContents = () => (narrow.matches ? "closed" : "open");
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.contents = usualContents();
  root.classList.add("loading"); // until the figures' script has run, or has failed to
  try {
    root.dataset.theme = localStorage.getItem("kdeteach-theme") ?? root.dataset.theme;
  } catch {} // storage can be switched off

  addEventListener("DOMContentLoaded", () => {
    root.classList.remove("loading");
    const [contents, theme] = document.querySelectorAll("#contents-switch, #theme-switch");
    /** @param {DOMStringMap} changes */
    function set(changes) {
      Object.assign(root.dataset, changes);
      theme.ariaPressed = `${root.dataset.theme === "dark"}`;
      contents.ariaExpanded = `${root.dataset.contents === "open"}`;
    }
    set({});
    narrow.onchange = () => set({ contents: usualContents() });
    addEventListener("pageshow", ({ persisted }) => persisted && set({ contents: usualContents() })); // after Back
    addEventListener("keydown", ({ key }) => key === "Escape" && narrow.matches && set({ contents: "closed" }));
    contents.addEventListener("click", () => set({ contents: root.dataset.contents === "open" ? "closed" : "open" }));
    theme.addEventListener("click", () => {
      const other = root.dataset.theme === "dark" ? "light" : "dark";
      set({ theme: other });
      try {
        localStorage.setItem("kdeteach-theme", other);
      } catch {}
    });

    for (const code of navigator.clipboard ? document.querySelectorAll(":not(.output) > .highlight > pre") : []) {
      if (code.closest(".cell_input")?.querySelector(".kde-cell-tools")) continue; // which has its own
      const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy" });
      button.onclick = async () => {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
        setTimeout(() => button.replaceChildren("Copy"), 2000);
      };
      code.after(button);
    }
  });
})();
