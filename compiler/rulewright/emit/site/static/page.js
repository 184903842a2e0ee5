// What a script adds to a page that can be read without one.
(() => {
  const MOST_CHOICES = 40;
  const MOST_CHOICES_ON_A_PHONE = 3;
  const say = globalThis.rulewrightSay;
  const byWords = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
  const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /** A row is found by its cells, and by the name of a field that only some rows have, or that all say alike. */
  function wordsOfRows(heads, rows) {
    const names = heads.map((head, column) => {
      const values = new Set(rows.map((row) => row.cells[column].textContent));
      return column && !head.dataset.id.startsWith("-") && (values.has("") || values.size === 1) ? head.textContent : "";
    });
    const said = ({ textContent }, column) => textContent && `${names[column]} ${textContent}`;
    return new Map(rows.map((row) => [row, folded([...row.cells].map(said).join(" "))]));
  }

  /** Sorting and filters. The address holds their state. */
  function addFilters(table) {
    const heads = [...table.tHead.rows[0].cells];
    const rows = [...table.tBodies[0].rows];
    const words = wordsOfRows(heads, rows);
    const tagsOf = (row, column) => row.cells[column].dataset.tags?.split("\n") ?? [];
    const state = new URLSearchParams(location.search);
    const bar = make("div", { className: "filter-bar" });
    const choices = make("div", { className: "choices" });
    const count = make("output");
    const clear = make("button", { textContent: say("browser.clear") });
    const controls = new Map();

    function compare(column, direction) {
      return (first, second) => {
        const [a, b] = [first.cells[column], second.cells[column]];
        const blanksLast = !a.textContent - !b.textContent;
        const [x, y] = [a.dataset.number, b.dataset.number];
        return blanksLast || direction * (x && y ? x - y : !x - !y || byWords(a.textContent, b.textContent));
      };
    }

    function show() {
      const terms = folded(state.get("q") ?? "").split(/\s+/);
      const wanted = heads.map((head) => state.get(`with.${head.dataset.id}`));
      for (const row of rows) {
        row.hidden =
          !terms.every((term) => words.get(row).includes(term)) ||
          wanted.some((tag, column) => tag && !tagsOf(row, column).includes(tag));
      }
      const [id, order] = (state.get("sort") ?? "").split(".");
      const column = heads.findIndex((head) => head.dataset.id === id);
      heads.forEach((head) => head.removeAttribute("aria-sort"));
      if (column >= 0) {
        heads[column].ariaSort = order ? "descending" : "ascending";
        const sorted = document.createDocumentFragment();
        for (const row of rows.toSorted(compare(column, order ? -1 : 1))) sorted.append(row);
        table.tBodies[0].append(sorted);
      }
      const shown = rows.filter((row) => !row.hidden).length;
      count.value = say("browser.shown", { shown, count: rows.length });
      clear.hidden = shown === rows.length;
    }

    function set(key, value) {
      if (value) state.set(key, value);
      else state.delete(key);
      history.replaceState(null, "", `${location.pathname}${state.size ? "?" : ""}${state}${location.hash}`);
      show();
    }

    function addControl(key, control) {
      control.value = state.get(key) ?? "";
      control.addEventListener("input", () => set(key, control.value));
      controls.set(key, control);
      (control.options ? choices : bar).append(control);
    }

    const prompt = say("browser.filter");
    addControl("q", make("input", { type: "search", placeholder: prompt, ariaLabel: prompt }));
    heads.forEach((head, column) => {
      const { id } = head.dataset;
      const name = head.textContent;
      const tags = [...new Set(rows.flatMap((row) => tagsOf(row, column)))].sort(byWords);
      const divides = tags.length > 1 || rows.some((row) => !tagsOf(row, column).length);
      const wanted = state.get(`with.${id}`);
      if (wanted && !tags.includes(wanted)) tags.push(wanted);
      if (wanted || (divides && tags.length && tags.length <= MOST_CHOICES && (tags.length < rows.length || id === "-book"))) {
        const select = make("select", { ariaLabel: name });
        select.append(new Option(name, ""), ...tags.map((tag) => new Option(say("browser.filter_by", { name, tag }), tag)));
        addControl(`with.${id}`, select);
      }
      const button = make("button", { textContent: name });
      button.addEventListener("click", () => set("sort", state.get("sort") === id ? `${id}.down` : id));
      head.replaceChildren(button);
    });
    clear.addEventListener("click", () => {
      for (const key of [...state.keys()]) if (key !== "sort") set(key, "");
      for (const control of controls.values()) control.value = "";
      controls.get("q").focus();
    });
    bar.append(count, clear);
    if (choices.children.length > MOST_CHOICES_ON_A_PHONE) {
      const more = make("button", { className: "more", textContent: say("browser.filters"), ariaExpanded: "false" });
      more.addEventListener("click", () => (more.ariaExpanded = String(more.ariaExpanded === "false")));
      bar.append(more);
    }
    bar.append(choices);
    table.parentElement.before(bar);
    show();
    const strip = table.tHead.rows[0];
    strip.scrollLeft = (strip.querySelector("[aria-sort]")?.offsetLeft ?? 0) - strip.clientWidth / 2;
  }

  /** Each path's label becomes a button that picks the path out. */
  function addPathButtons(figure) {
    const arrows = [...figure.querySelectorAll(".arrow")];
    const boxes = [...figure.querySelectorAll(".box")];
    for (const label of figure.querySelectorAll(".paths b")) {
      const { path } = label.parentElement.dataset;
      const button = make("button", { textContent: label.textContent, ariaPressed: "false" });
      button.addEventListener("click", () => {
        const picked = button.ariaPressed === "false";
        for (const other of figure.querySelectorAll("button")) other.ariaPressed = String(picked && other === button);
        const own = arrows.filter((arrow) => arrow.dataset.path === path);
        const lit = new Set([...own, ...own.flatMap((arrow) => arrow.dataset.ends.split(" ").map((end) => boxes[end]))]);
        for (const part of [...arrows, ...boxes]) part.classList.toggle("faded", picked && !lit.has(part));
      });
      label.replaceWith(button);
    }
  }

  /** A link to a detail that has no place of its own leads to the rule that holds it. */
  function findNearestAnchor() {
    document.querySelector(".target")?.classList.remove("target");
    if (document.querySelector(":target")) return;
    const parts = new URLSearchParams(`at=${location.hash.slice(1)}`).get("at").split(".");
    for (; parts.length; parts.pop()) {
      const found = document.getElementById(parts.join("."));
      if (found) {
        found.classList.add("target");
        return found.scrollIntoView();
      }
    }
  }

  // The lists before it are embedded in the kind's text.
  const list = [...document.querySelectorAll(".kinds-page table.filters")].at(-1);
  if (list) addFilters(list);
  document.querySelectorAll(".graph").forEach(addPathButtons);
  const outline = document.querySelector(".outline details");
  if (outline) outline.open ||= getComputedStyle(outline.parentElement).position === "fixed";
  const menu = document.getElementById("menu");
  menu.scrollTop = (menu.querySelector("[aria-current]")?.offsetTop ?? 0) - menu.clientHeight * 0.7;
  addEventListener("hashchange", findNearestAnchor);
  findNearestAnchor();
})();
