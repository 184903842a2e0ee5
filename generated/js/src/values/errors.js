import { message } from "../messages/messages.js";

/** @import { Words } from "../messages/messages.js" */

/** The data is no bundle, or has a newer format. */
export class BundleError extends Error {
  name = "BundleError";
}

/** Two books cannot be mixed. */
export class ClashError extends BundleError {
  name = "ClashError";

  /** @param {string[]} books @param {Words[]} causes */
  constructor(books, causes) {
    const words = message("verdict.books_clash", { first: books[0], second: books[1] });
    super(`${words}`);
    this.words = words;
    this.books = books;
    this.causes = causes;
    this.notes = causes.map(String);
  }
}

/** A call names nothing in the rulebook, or its inputs or faces do not fit. */
export class InputError extends Error {
  name = "InputError";

  /** @param {Words} words */
  constructor(words) {
    super(`${words}`);
  }
}

/** A formula has no value for what it was given. */
export class RuleError extends Error {
  name = "RuleError";

  /** @param {Words} cause */
  constructor(cause, place = "") {
    const words = place ? message("verdict.cause_in_rule", { cause, rule: place }) : cause;
    super(`${words}`);
    this.words = words;
    this.place = place;
  }
}

/**
 * Runs `work`, or `instead` if a formula in it has no value.
 * @template T, U
 * @param {() => T} work @param {(error: RuleError) => U} instead
 */
export function attempt(work, instead) {
  try {
    return work();
  } catch (error) {
    if (error instanceof RuleError) return instead(error);
    throw error;
  }
}
