// Asking for real dice round by round, and showing the dice that fell.
import { button, fill, h } from "./dom.js";
import { commas, say, sayWith } from "./messages.js";
import { bundle, runtime } from "./rules.js";
import { capital, sentence, showValue } from "./wording.js";

/** @import { Throw, Thrown, Wanted } from "rulewright-runtime" */

const MOST_DICE_SHOWN = 120;

/** What is wrong with a call, for the player. Any other error goes on. @param {unknown} error */
export function refusalView(error) {
  if (!(error instanceof runtime.InputError || error instanceof runtime.RuleError)) throw error;
  return h("p", { class: "bad" }, sentence(error.message));
}

/**
 * Once started, it asks until `work` has all its dice. It has no form, so it may stand in one.
 * @template T @param {(options: Pick<Throw, "throws">) => T} work @param {(result: T) => void} done
 */
export function realDice(work, done) {
  const [past, now] = [h("ul", { class: "thrown" }), h("div", { class: "round" })];
  const problem = h("div", { role: "alert" });
  const element = h("div", { class: "real-dice" }, past, now, problem);

  function stop() {
    for (const part of [past, now, problem]) fill(part);
  }

  /** False if they are refused, and may be typed again. @param {string[][]} throws */
  function score(throws) {
    let result;
    try {
      result = work({ throws });
    } catch (error) {
      const goesOn = error instanceof runtime.DiceWanted;
      fill(problem, !goesOn && refusalView(error));
      if (goesOn) ask(throws, error.wanted);
      return goesOn;
    }
    stop();
    done(result);
    return false;
  }

  /** @param {string[][]} before @param {Wanted[]} wanted */
  function ask(before, wanted) {
    const boxes = wanted.map(() => h("input", { autocomplete: "off", enterkeyhint: "next" }));
    const submit = () => {
      const typed = boxes.map((box, at) => facesOf(box.value, wanted[at]));
      const wrong = wanted.findIndex(({ count }, at) => typed[at].length !== count);
      if (wrong >= 0) {
        const words = say("builder.face_count", {
          count: wanted[wrong].count,
          typed: typed[wrong].length,
        });
        fill(problem, h("p", { class: "bad" }, words));
        boxes[wrong].focus();
      } else if (score([...before, ...typed])) {
        past.append(
          ...wanted.map((dice, at) =>
            h(
              "li",
              {},
              sayWith("builder.thrown", {
                dice: promptOf(dice),
                faces: h("b", {}, commas(typed[at])),
              }),
            ),
          ),
        );
      }
    };
    for (const [at, box] of boxes.entries()) {
      box.onkeydown = (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (at + 1 < boxes.length) boxes[at + 1].focus();
        else submit();
      };
    }
    const labels = wanted.map((dice, at) =>
      h(
        "label",
        {},
        promptOf(dice),
        boxes[at],
        dice.die !== null && h("small", { class: "muted" }, commas(dice.faces)),
      ),
    );
    fill(now, labels, button(say("builder.score"), submit));
    boxes[0].focus();
  }

  function start() {
    stop();
    score([]);
  }

  return { element, start, stop };
}

/** @param {string | null | undefined} id of a roll that lists faces @param {number} sides */
const dieName = (id, sides) =>
  bundle.rolls.find((roll) => roll.id === id)?.name ?? say("builder.die", { sides });

/** @param {Wanted} wanted */
function promptOf({ count, sides, die, more, who, purpose }) {
  const values = { count, die: dieName(die, sides) };
  const words = more ? say("builder.throw_more", values) : say("builder.throw", values);
  const about = [who, purpose].filter((it) => it && it !== values.die);
  return capital(about.length > 0 ? say("builder.throw_for", { about, words }) : words);
}

/** Commas part the faces. So do spaces, but the name of a listed face may have some. @param {string} text @param {Wanted} wanted */
function facesOf(text, { faces }) {
  const names = faces.map(runtime.fold);
  return text
    .split(/[,;]/)
    .flatMap((part) =>
      names.includes(runtime.fold(part)) ? part.trim() : part.split(/\s+/).filter(Boolean),
    );
}

/** @param {Thrown} thrown */
export function diceView({ faces, sides, dice: ids }) {
  const dice = faces.slice(0, MOST_DICE_SHOWN).map((face, index) => {
    const listed = bundle.rolls.find(({ id }) => id === ids?.[index]);
    return h(
      "li",
      {},
      h("b", {}, listed ? showValue(listed.gives, face) : `${face}`),
      " ",
      h("small", {}, dieName(listed?.id, sides[index])),
    );
  });
  const more = faces.length - dice.length;
  return (
    dice.length > 0 &&
    h(
      "ul",
      { class: "dice", "aria-label": say("builder.dice") },
      dice,
      more > 0 && h("li", {}, say("builder.more_dice", { count: more })),
    )
  );
}
