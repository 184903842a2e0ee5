// Puts a message in words for the site's own scripts. A build adds the catalogue's `browser` part.
globalThis.rulewrightSay = (key, values = {}) => {
  const [part, name] = key.split(".");
  const entry = globalThis.rulewrightMessages[part][name];
  const form = (count) => entry[count] ?? entry[new Intl.PluralRules(document.documentElement.lang).select(count)] ?? entry.other;
  return (entry.by ? form(values[entry.by]) : entry).replace(/\{(\w+)\}/g, (_, name) => values[name]);
};
