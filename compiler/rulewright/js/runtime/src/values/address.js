// The address of a thing in a rulebook, and of its page in the reference.

/** @type {Record<string, number>} */
const PAGE_DEPTH = { entries: 3, kinds: 2, stages: 2, sections: 2 };

/** @param {string[]} keys */
export const addressOf = (...keys) => keys.join(".");

/** Windows keeps some names for devices, so their files gain a `-`. @param {string} id */
const fileName = (id) => id.replace(/^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$/i, "$&-");

/** Where the reference site shows it. @param {string} address */
export function linkOf(address) {
  const parts = address.split(".");
  return `${parts
    .slice(0, PAGE_DEPTH[parts[0]] ?? 1)
    .map(fileName)
    .join("/")}.html#${address}`;
}
