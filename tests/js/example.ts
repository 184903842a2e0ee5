// An app's use of the package. Each line that ends in `// misspell A B` must not compile with B for A.
import { loadRulebook, type Offer } from "rulewright-runtime";
import type { Book, Ids, Sheet } from "rulewright-runtime/books/lantern_road";
import bundle from "./lantern_road.json" with { type: "json" };

const book = loadRulebook<Book>(bundle);

const weapon: Ids["weapon"] = "sword"; // misspell sword swrod
const sheet: Sheet = {
  rulebook: "lantern_road", // misspell lantern_road lantern_raod
  creation: {
    classes: { warden: 1 }, // misspell warden wardne
    attributes: { might: 2 }, // misspell attributes attribtes
    weapons: [{ sword: { quantity: 1 } }], // misspell quantity quantty
  },
  journeys: [{ feats: ["whirlwind"] }], // misspell whirlwind whirlwnd
};

const verdict = book.validate(sheet);
const might: number | undefined = verdict.character.attributes.might; // misspell .might .mihgt
const coins = verdict.budgets.coins.spent; // misspell .coins .cions
const die: number = book.entry("weapon", weapon).fields.damage_die; // misspell damage_die damage_dice
const paths = book.entries("feat").map((feat) => feat.fields.path); // misspell "feat" "faet"
const offers: Offer<Book>[] = book.offers(sheet, { section: "feats" }); // misspell feats faets
const value: number = book.evaluate("resale_value", { cost: 10 }); // misspell cost csot
const rolled = book.roll("test", { bonus: 1, difficulty: 8 }, { random: () => 0.999 }); // misspell test tset

console.log(
  JSON.stringify({
    valid: verdict.valid,
    might,
    paid: coins === book.entry("weapon", "sword").fields.cost, // misspell sword swrod
    die,
    paths: [...new Set(paths)].sort(),
    offered: offers.length === paths.length,
    value,
    success: rolled.result === "success", // misspell "success" "sucess"
  }),
);
