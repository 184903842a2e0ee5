// The search box. Its index loads when it is first opened.
(() => {
  const MOST_RESULTS = 30;
  const say = globalThis.rulewrightSay;
  const { root } = document.documentElement.dataset;
  const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const tokens = (text) => folded(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);

  const dialog = Object.assign(document.createElement("dialog"), { className: "search", ariaLabel: say("browser.search") });
  dialog.innerHTML = `
    <form method="dialog">
      <input role="combobox" aria-controls="results" aria-expanded="false" autocomplete="off" autocapitalize="off"
        spellcheck="false" enterkeyhint="go">
      <button></button>
    </form>
    <p role="status"></p>
    <div id="results" role="listbox" tabindex="0" hidden></div>`;
  document.body.append(dialog);
  const [input, close, status, results] = dialog.querySelectorAll("input, button, p, div");
  input.placeholder = input.ariaLabel = say("browser.search_prompt");
  close.textContent = say("browser.close");
  results.ariaLabel = say("browser.results");
  let loading, records, index;
  let selected = 0;

  function script(path) {
    return new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: root + path, onload, onerror }));
    });
  }

  async function load() {
    status.textContent = say("browser.loading");
    try {
      await Promise.all([script("static/vendor/minisearch.js"), script("static/search-index.js")]);
    } catch {
      status.textContent = say("browser.no_index");
      loading = undefined;
      return;
    }
    records = globalThis.rulewrightSearch.map(([title, context, url, text], id) => ({ id, title, context, url, text }));
    const built = new globalThis.MiniSearch({ fields: ["title", "context", "text"], tokenize: tokens });
    await built.addAllAsync(records, { chunkSize: 500 });
    index = built;
    show();
  }

  /** The very name first, then names that start so, then names that hold every word. */
  function closeness(hit, terms) {
    const name = tokens(records[hit.id].title);
    const inName = hit.terms.filter((term) => hit.match[term].includes("title")).length;
    if (name.join("") === terms.join("")) return 4;
    if (name.join(" ").startsWith(terms.join(" "))) return 3;
    return inName >= terms.length ? 1 + (name.length === terms.length) : 0;
  }

  function find(query) {
    const terms = tokens(query);
    const search = (options) => index.search(query, { prefix: true, combineWith: "AND", boost: { title: 8 }, ...options });
    let hits = search({ fuzzy: (term) => (term.length > 6 ? 2 : term.length > 3 && 1) });
    // Two neighbours swapped count as two edits, so short words get a second, looser try.
    const fuzzy = (term) => (term.length > 3 ? 2 : term.length > 2 && 1);
    if (!hits.some((hit) => closeness(hit, terms))) {
      const seen = new Set(hits.map((hit) => hit.id));
      const names = search({ fuzzy, fields: ["title"] });
      hits.push(...names.filter((hit) => !seen.has(hit.id) && (!seen.size || swapped(hit, terms))));
    }
    if (!hits.length) hits = search({ fuzzy });
    if (!hits.length) hits = search({ combineWith: "OR" });
    const exact = (hit) => terms.every((term) => hit.terms.some((found) => found.startsWith(term)));
    const rank = (hit) => (exact(hit) ? 2.5 : 0) + closeness(hit, terms) + (swapped(hit, terms) ? 1.5 : 0);
    return hits.map((hit) => [rank(hit), hit]).sort((a, b) => b[0] - a[0]).map(([, hit]) => hit);
  }

  /** Whether the name has the letters that were typed, in another order. */
  function swapped(hit, terms) {
    const letters = (words) => [...words.join("")].sort().join("");
    return letters(tokens(records[hit.id].title)) === letters(terms);
  }

  /** With `seek`, the text starts near the first word that matches. */
  function marked(tag, text, terms, seek) {
    const element = document.createElement(tag);
    let words = text.split(/([\p{L}\p{N}'’]+)/u);
    const matches = (word) => terms.includes(folded(word));
    const first = seek ? words.findIndex(matches) : 0;
    if (first > 10) words = ["… ", ...words.slice(first - 6)];
    for (const word of words.slice(0, 60)) {
      element.append(matches(word) ? Object.assign(document.createElement("mark"), { textContent: word }) : word);
    }
    return element;
  }

  function option({ id, terms }, place) {
    const { title, context, url, text } = records[id];
    const link = Object.assign(document.createElement("a"), { href: root + url, id: `result-${place}`, role: "option", tabIndex: -1 });
    const seek = !tokens(title).some((word) => terms.includes(word));
    link.append(marked("strong", title, terms), marked("small", context, []), marked("span", text, terms, seek));
    return link;
  }

  function select(place) {
    const options = [...results.children];
    selected = (place + options.length) % options.length;
    options.forEach((each, at) => (each.ariaSelected = String(at === selected)));
    input.setAttribute("aria-activedescendant", options[selected]?.id ?? "");
    options[selected]?.scrollIntoView({ block: "nearest" });
  }

  function show() {
    if (!index) return;
    const query = input.value.trim();
    const hits = find(query);
    results.replaceChildren(...hits.slice(0, MOST_RESULTS).map(option));
    results.hidden = !hits.length;
    input.ariaExpanded = String(hits.length > 0);
    status.textContent = query ? say("browser.found", { count: hits.length }) : say("browser.search_hint");
    select(0);
  }

  function open(event) {
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
    input.select();
    loading ??= load();
  }

  input.addEventListener("input", show);
  input.addEventListener("keydown", async (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (move === undefined || event.isComposing) return;
    event.preventDefault();
    await loading;
    if (move) select(selected + move);
    else results.children[selected]?.click();
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || event.target.closest("a")) dialog.close();
  });
  document.querySelector(".open-search").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, textarea, select");
    if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) open(event);
  });
})();
