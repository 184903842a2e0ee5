// Reloads the page when the rules have been rebuilt, and shows their problems over it.
(() => {
  const edition = document.currentScript?.dataset.edition;
  const host = document.createElement("rulewright-problems");
  const shadow = host.attachShadow({ mode: "open" });
  const STYLE = `
    details { position: fixed; inset: auto 0 0; z-index: 99; max-height: 65vh; overflow: auto;
      border-top: 4px solid #e9c268; background: #1d1e23; color: #f1eee8;
      font: 15px/1.45 system-ui, sans-serif; box-shadow: 0 -4px 24px #0006; }
    details:not([open]) { left: auto; border-radius: 8px 0 0; }
    .failed { border-color: #ff7b70; }
    summary { position: sticky; top: 0; padding: 0.6rem 1rem; background: #2a2c33;
      font-weight: 600; cursor: pointer; }
    pre { margin: 1rem; font: 14px/1.45 ui-monospace, monospace; }
    pre::first-line { color: #ffd9a8; font-weight: 700; }
    @media print { details { display: none; } }`;

  /** @param {number} count @param {string} noun */
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

  /** @param {string} tag @param {string} textContent */
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

  /** @param {{edition: string, errors: number, warnings: number, problems: string[]}} news */
  function show({ errors, warnings, problems }) {
    if (!errors && !warnings) return host.remove();
    const panel = document.createElement("details");
    const heading = errors
      ? `${counted(errors, "error")} in the rules. The site stays as it was until you save again.`
      : counted(warnings, "warning");
    panel.append(make("summary", heading), ...problems.map((text) => make("pre", text)));
    panel.open = panel.classList.toggle("failed", errors > 0);
    host.setAttribute("role", errors ? "alert" : "status");
    shadow.replaceChildren(make("style", STYLE), panel);
    document.body.append(host);
  }

  /** @type {EventSource | undefined} */
  let source;
  let last = "";

  // A browser has six connections for a site, so a tab in the background gives its own up.
  function listen() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource("/.rulewright/news");
    source.onmessage = ({ data }) => {
      if (data === last) return;
      last = data;
      const news = JSON.parse(data);
      if (news.edition === edition) show(news);
      else location.reload();
    };
  }

  document.addEventListener("visibilitychange", listen);
  listen();
})();
