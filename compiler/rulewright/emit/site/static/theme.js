// Runs before the first paint, so that a chosen theme never flashes.
(() => {
  const root = document.documentElement;
  const KEY = "rulewright-theme";
  root.classList.add("scripted");
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage, the system's theme stands.
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".switch-theme")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    try {
      localStorage.setItem(KEY, root.dataset.theme);
    } catch {
      // The choice then lasts for this page.
    }
  });
})();
