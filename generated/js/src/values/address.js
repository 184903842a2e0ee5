// The address of a thing in a rulebook, and of its page in the reference.

/** How many keys of an address name its page. @type {Record<string, number>} */
export const PAGE_DEPTH = { entries: 3, kinds: 2, stages: 2, sections: 2, actions: 2 };

/** @param {string[]} keys */
export const addressOf = (...keys) => keys.join(".");

/** Windows keeps some names for devices, so their files gain a `-`. @param {string} id */
const fileName = (id) => id.replace(/^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$/i, "$&-");

/** The folders and the file of its page, without the ending. @param {string} address */
export function pageOf(address, depths = PAGE_DEPTH) {
  const parts = address.split(".");
  return parts.slice(0, depths[parts[0]] ?? 1).map(fileName);
}

/** Where the reference site shows it. @param {string} address */
export const linkOf = (address) => `${pageOf(address).join("/")}.html#${address}`;
