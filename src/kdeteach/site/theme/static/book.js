// The theme switch, the contents button and the copy buttons. It runs first, so that no wrong theme flashes.
(() => {
  const root = document.documentElement;
  const narrow = matchMedia("(max-width: 60rem)");
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.contents = narrow.matches ? "closed" : "open";
  try {
    root.dataset.theme = localStorage.getItem("kdeteach-theme") ?? root.dataset.theme;
  } catch {} // storage can be switched off

  addEventListener("DOMContentLoaded", () => {
    const [theme, contents] = ["theme-switch", "contents-switch"].map((id) => document.getElementById(id));
    const set = (changes) => {
      Object.assign(root.dataset, changes);
      theme.setAttribute("aria-pressed", root.dataset.theme === "dark");
      contents.setAttribute("aria-expanded", root.dataset.contents === "open");
    };
    set({});
    narrow.onchange = () => set({ contents: narrow.matches ? "closed" : "open" });
    contents.onclick = () => set({ contents: root.dataset.contents === "open" ? "closed" : "open" });
    addEventListener("keydown", ({ key }) => key === "Escape" && narrow.matches && set({ contents: "closed" }));
    theme.onclick = () => {
      set({ theme: root.dataset.theme === "dark" ? "light" : "dark" });
      try {
        localStorage.setItem("kdeteach-theme", root.dataset.theme);
      } catch {}
    };

    for (const code of navigator.clipboard ? document.querySelectorAll(":not(.output) > .highlight > pre") : []) {
      const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy" });
      button.onclick = async () => {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = "Copy"), 2000);
      };
      code.after(button);
    }
  });
})();
