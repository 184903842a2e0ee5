// Answers conformance cases. Reads one game a line, and writes one list of results a line.
// usage: node answer.mjs path/to/js/src/index.js < games

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { DiceWanted, InputError, loadRulebook, RuleError } = await import(
  pathToFileURL(process.argv[2])
);

const withoutSides = ({ sides: _sides, dice: _dice, ...rest }) => rest;

function answer(book, { call, id, inputs, fighters, stage, step, section, ...given }) {
  const { sheet, sheets, faces, throws } = given;
  try {
    if (call === "validate") return book.validate(sheet);
    if (call === "offers") return book.offers(sheet, { stage, step, section });
    if (call === "limits") return book.limits(sheet, { stage, step });
    if (call === "status" || call === "layout") return book[call](sheet, { sheets });
    if (call === "evaluate") return book.evaluate(id, inputs, { sheet, sheets });
    if (call === "draw") return withoutSides(book.draw(id, { faces, throws, sheet, sheets }));
    if (call === "turn_order")
      return withoutSides(book.turnOrder(fighters, inputs, { faces, throws, sheets }));
    return withoutSides(book[call](id, inputs, { faces, throws, sheet, sheets }));
  } catch (error) {
    if (error instanceof DiceWanted) return { wanted: error.wanted };
    if (error instanceof InputError) return { error: "input", message: error.message };
    if (error instanceof RuleError) return { error: "rule", message: error.message };
    return { error: "crash", message: error.stack };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { bundle, cases } = JSON.parse(line);
  const book = loadRulebook(bundle);
  console.log(JSON.stringify(cases.map((each) => answer(book, each))));
}
