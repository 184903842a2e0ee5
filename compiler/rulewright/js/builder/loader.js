// Browsers fetch no ES module from `file://`. So the modules arrive as text in classic scripts, and
// es-module-shims, which reads these options, hands them to the browser's own module loader.

/** The text of each module, by its path. */
globalThis.moduleSources = {};

globalThis.esmsInitOptions = {
  shimMode: true,
  noLoadEventRetriggers: true,
  /** @param {string} specifier @param {string} parent @param {(specifier: string, parent: string) => string} resolve */
  resolve(specifier, parent, resolve) {
    const path = [specifier, `${specifier}/index.js`].find((it) => it in moduleSources);
    return path ? `file:///${path}` : resolve(specifier, parent);
  },
  /** @param {string} url */
  async source(url) {
    const source = moduleSources[new URL(url).pathname.slice(1)];
    if (source === undefined) throw new Error(`There is no module ${url}`);
    return { type: "js", source };
  },
};
