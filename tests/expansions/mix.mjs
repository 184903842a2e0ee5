// Reads {bundle, expansions, sheets} as JSON, and prints each sheet's verdict and offers.
import { readFileSync } from "node:fs";
import { BundleError, loadRulebook } from "../../compiler/rulewright/js/runtime/src/index.js";

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ bundle, expansions, sheets }) => {
  const book = loadRulebook(bundle, { expansions });
  return sheets.map((sheet) => {
    try {
      const verdict = book.validate(sheet);
      const clash = verdict.problems.some(({ code }) => code === "books_clash");
      return { verdict, offers: clash ? [] : book.offers(sheet) };
    } catch (error) {
      if (error instanceof BundleError) return { error: error.message };
      throw error;
    }
  });
});
console.log(JSON.stringify(answers));
