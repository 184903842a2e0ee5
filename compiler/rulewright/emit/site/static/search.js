// The search box. Its index loads when it is first opened.
(() => {
  const MOST_RESULTS = 30;
  const MOST_WORDS_APART = 10;
  const UNSPACED = ["Han", "Hira", "Kana", "Thai", "Laoo", "Khmr", "Mymr"].map((script) => `\\p{scx=${script}}`).join("");
  const UNSPACED_RUN = new RegExp(`(?:(?=\\p{L})[${UNSPACED}]\\p{M}*)+`, "gu");
  const PIECES = new RegExp(`([${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}'’])+)`, "u");
  const say = globalThis.rulewrightSay;
  const { root } = document.documentElement.dataset;
  const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").normalize().toLowerCase();
  const wordsOf = (text) => folded(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);

  /** A script without spaces is indexed by each letter with the next, and sought by the pairs alone. */
  function tokens(text, field) {
    return wordsOf(text.replace(UNSPACED_RUN, " $& ")).flatMap((word) => {
      if (!word.match(UNSPACED_RUN)) return word;
      const pairs = [...word].map((letter, at, letters) => letter + (letters[at + 1] ?? ""));
      return field || pairs.length === 1 ? pairs : pairs.slice(0, -1);
    });
  }

  const dialog = Object.assign(document.createElement("dialog"), { className: "search", ariaLabel: say("browser.search") });
  dialog.innerHTML = `
    <form method="dialog">
      <input role="combobox" aria-controls="results" aria-expanded="false" autocomplete="off" autocapitalize="off"
        spellcheck="false" enterkeyhint="go">
      <button></button>
    </form>
    <select hidden></select>
    <p role="status"></p>
    <div id="results" role="listbox" tabindex="0" hidden></div>`;
  document.body.append(dialog);
  const [input, close, books, status, results] = dialog.querySelectorAll("input, button, select, p, div");
  input.placeholder = input.ariaLabel = say("browser.search_prompt");
  close.textContent = say("browser.close");
  books.ariaLabel = say("browser.book");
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
    records = globalThis.rulewrightSearch.map(([title, context, url, text, book], id) => ({ id, title, context, url, text, book }));
    const names = globalThis.rulewrightBooks ?? [];
    books.replaceChildren(new Option(say("browser.all_books"), ""), ...names.map((name, at) => new Option(name, at)));
    books.hidden = names.length < 2;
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

  /** Whether the words stand near one another, and are not only somewhere on one long page. */
  function together(hit, terms) {
    const { title, context, text } = records[hit.id];
    const named = tokens(`${title} ${context}`, "title");
    const sought = terms.filter((term) => !named.some((word) => word.startsWith(term)));
    const last = sought.map(() => -Infinity);
    return tokens(text, "text").some((word, at) => {
      for (const [n, term] of sought.entries()) if (word.startsWith(term)) last[n] = at;
      return at - Math.min(...last) < MOST_WORDS_APART + sought.length;
    }) || !sought.length;
  }

  function find(query) {
    const terms = tokens(query);
    const filter = (hit) => !books.value || records[hit.id].book === Number(books.value);
    const search = (options) => index.search(query, { prefix: true, combineWith: "AND", boost: { title: 8 }, filter, ...options });
    let hits = search({ fuzzy: (term) => (term.length > 6 ? 2 : term.length > 3 && 1) });
    // Two neighbours swapped count as two edits, so short words get a second, looser try.
    const fuzzy = (term) => (term.length > 3 ? 2 : term.length > 2 && 1);
    if (!hits.some((hit) => closeness(hit, terms))) {
      const seen = new Set(hits.map((hit) => hit.id));
      const names = search({ fuzzy, fields: ["title"] });
      hits.push(...names.filter((hit) => !seen.has(hit.id) && (!seen.size || swapped(hit, terms))));
    }
    const misspelt = (term) => !index.search(term, { prefix: true }).length;
    if (!hits.length && terms.some(misspelt)) hits = search({ fuzzy });
    // With no name that has every word, names with some of them come before words that are far apart.
    const partly = new Set();
    if (terms.length > 1 && !hits.some((hit) => closeness(hit, terms))) {
      const seen = new Set(hits.map((hit) => hit.id));
      for (const hit of search({ combineWith: "OR", prefix: false })) {
        const named = Object.values(hit.match).flat().includes("title");
        if (named) partly.add(hit.id);
        if (!seen.has(hit.id) && (named || !seen.size)) hits.push(hit);
      }
    }
    if (!hits.length) hits = search({ combineWith: "OR" });
    const exact = (hit) => terms.every((term) => hit.terms.some((found) => found.startsWith(term)));
    const wording = (hit) => {
      if (exact(hit) && (!partly.size || together(hit, terms))) return 2.5;
      return partly.has(hit.id) ? 0.5 : 0.25 * exact(hit);
    };
    const rank = (hit) => wording(hit) + closeness(hit, terms) + (swapped(hit, terms) ? 1.5 : 0);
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
    const pieces = text.split(PIECES).filter(Boolean);
    const pair = (at) => pieces[at]?.match(UNSPACED_RUN) && terms.includes(folded(pieces[at] + pieces[at + 1]));
    const matches = (piece, at) => terms.includes(folded(piece)) || pair(at) || pair(at - 1);
    const first = seek ? pieces.findIndex(matches) : 0;
    const start = first > 10 ? first - 6 : 0;
    if (start) element.append("… ");
    for (const [n, piece] of pieces.slice(start, start + 60).entries()) {
      const mark = matches(piece, start + n) && Object.assign(document.createElement("mark"), { textContent: piece });
      element.append(mark || piece);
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
  books.addEventListener("input", show);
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
