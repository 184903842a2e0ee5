// Grants that ask the player: which of a list to take, or how to answer a pick's choices.
//
// The sheet lists the answers as it lists what it buys, perhaps in a section that is played before
// the grant is made. So the step is first tried with everything bought, to learn what is asked. The
// picks that answer are then set aside, and each is taken when its grant is made.

import { codes, message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { isRequired } from "../values/catalog.js";
import { less, max, min, subtract } from "../values/numbers.js";
import { Reader } from "../values/reader.js";
import { fits, toJson } from "../values/things.js";
import { pathKey, startsWith } from "../values/verdict.js";
import { answersOf } from "./binding.js";
import { Journal, testsOf } from "./journal.js";
import { ratingKey } from "./progress.js";
import { isFull } from "./vacancy.js";

/** @import { Grant, Section } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Grantor } from "./grants.js" */
/** @import { Answer, Question } from "./step_record.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Found } from "../values/reader.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

const LISTED_OPTIONS = 8;

/** @param {Book} book @param {Section} section @param {unknown} raw @param {Path} path @returns {Answer[]} */
function listedIn(book, section, raw, path) {
  const reader = new Reader(book, () => {}, false);
  return reader.items(raw, path).flatMap(([written, here]) => {
    const pick = reader.pick(section.type.kinds, written, here, section);
    return pick ? { thing: book.make(pick), written, path: here } : [];
  });
}

/**
 * The option that it is. Where both answer a choice, they must agree.
 * @param {Book} book @param {Thing[]} options @param {Thing} thing
 */
const offered = (book, options, thing) =>
  options.find(
    (option) =>
      option.key === thing.key &&
      (thing.answers.get("quantity") ?? option.quantity) === option.quantity &&
      fits(book, thing.but({ answers: answersOf(thing, (id) => option.answers.has(id)) }), option),
  );

/**
 * The question of each answer, by their places: a largest matching, by augmenting paths.
 * What is given anyway answers only where nothing else can.
 * @param {Journal} journal @param {Question[]} questions @param {Answer[]} listed
 * @param {(thing: Thing) => boolean} isGiven
 */
function match(journal, questions, listed, isGiven) {
  const paths = listed.map(({ path }) => pathKey(path));
  const places = questions.map(({ path }) => paths.indexOf(pathKey(path)));
  journal.countSearch(listed.length * questions.reduce((n, { options }) => n + options.length, 0));
  const suitable = questions.map(({ options, path, needed }) => {
    const barred = new Set([path, ...needed].map(pathKey));
    return [...listed.keys()].filter(
      (at) => !barred.has(paths[at]) && offered(journal.book, options, listed[at].thing),
    );
  });
  /** @type {Map<number, number>} */
  const matched = new Map();

  /**
   * Picks that only give each other would cost nothing.
   * @param {number} start @param {Map<number, number>} links
   */
  const isInRing = (start, links) => {
    const seen = new Set();
    let at = start;
    while (at >= 0 && !seen.has(at)) {
      seen.add(at);
      const asker = links.get(at) ?? matched.get(at);
      at = asker === undefined ? -1 : places[asker];
    }
    journal.countSearch(seen.size);
    return at >= 0;
  };

  /** @param {number} first @param {boolean} sparing */
  const extend = (first, sparing) => {
    /** @type {Map<number, number[] | undefined>} */
    const cameFrom = new Map([[first, undefined]]);
    for (const asker of cameFrom.keys()) {
      journal.countSearch(suitable[asker].length);
      for (const at of suitable[asker]) {
        if (sparing && isGiven(listed[at].thing)) continue;
        const rival = matched.get(at);
        if (rival === undefined) {
          /** @type {number[] | undefined} */
          let link = [asker, at];
          /** @type {Map<number, number>} */
          const links = new Map();
          for (; link; link = cameFrom.get(link[0])) links.set(link[1], link[0]);
          if ([...links.keys()].some((each) => isInRing(each, links))) continue;
          for (const [each, number] of links) matched.set(each, number);
          return true;
        }
        if (!cameFrom.has(rival)) cameFrom.set(rival, [asker, at]);
      }
    }
    return false;
  };

  const filled = questions.map(() => 0);
  for (const sparing of [true, false]) {
    for (const [number, { wanted }] of questions.entries())
      while (less(filled[number], wanted) && extend(number, sparing)) filled[number]++;
  }
  return matched;
}

/**
 * @param {Journal} journal @param {Found} found @param {(section: Section) => unknown} sold
 * @param {(trial: Journal) => unknown} play makes the purchases of the step
 */
export function setAnswersAside(journal, found, sold, play) {
  const { book, step } = journal;
  const asked = [...found].filter(([id]) => book.sections.at(id).asked);
  if (!asked.length) return;
  const trial = journal.trial();
  trial.scouting = true;
  play(trial);
  journal.purchases = trial.purchases;
  for (;;) {
    shareOut(journal, trial, asked, sold);
    // An asker that turns out to be an answer is granted, so it needs nothing bought.
    const freed = trial.step.questions.filter(
      ({ needed, path }) => needed.length && step.answering.has(pathKey(path)),
    );
    if (!freed.length) return;
    for (const question of freed) question.needed = [];
  }
}

/**
 * @param {Journal} journal @param {Journal} trial @param {[string, [unknown, Path]][]} asked
 * @param {(section: Section) => unknown} sold
 */
function shareOut(journal, trial, asked, sold) {
  const { book, step } = journal;
  /** @type {Set<string>} */
  const answering = new Set();
  for (const [id, given] of asked) {
    const section = book.sections.at(id);
    const questions = trial.step.questions.filter(({ grant }) => grant.to === id);
    const listed = questions.length ? listedIn(book, section, ...given) : [];
    const read = new Set(listed.map(({ path }) => pathKey(path)));
    for (const path of questions.length ? pathsOf(...given) : [])
      if (!read.has(path)) step.misread.add(path);
    const granted = new Set(
      journal.progress.held(section).flatMap((it) => (it.source ? it.thing.key : [])),
    );
    /** @param {Thing} thing */
    const isGiven = (thing) =>
      granted.has(thing.key) || trial.step.given.has(ratingKey(section, thing));
    const matched = match(journal, questions, listed, isGiven);
    // Where nothing can be bought, what is left over is a wrong answer.
    const spare = sold(section) ? [] : listed.filter((_, at) => !matched.has(at));
    for (const [number, question] of questions.entries()) {
      const own = listed.filter((_, at) => matched.get(at) === number);
      while (spare.length && less(own.length, question.wanted)) own.push(...spare.splice(0, 1));
      step.answers.set(question, own);
      for (const { path } of own) answering.add(pathKey(path));
    }
  }
  step.answering = answering;
}

/** @param {unknown} raw @param {Path} path */
const pathsOf = (raw, path) =>
  Array.isArray(raw) ? Array.from(raw, (_, at) => pathKey([...path, at])) : [pathKey(path)];

/** What cannot be read may well be meant as one. @param {Journal} journal @param {unknown} raw @param {Path} path */
export const onlyAnswers = ({ step: { answering, misread } }, raw, path) =>
  answering.size + misread.size > 0 &&
  pathsOf(raw, path).every((it) => answering.has(it) || misread.has(it));

/** @param {Journal} journal @param {Path} path of a section */
export const hasAnswers = ({ step }, path) =>
  [...step.answering].some((key) => startsWith(JSON.parse(key), path));

/**
 * The sections with picks that were set aside for a grant that was not made after all.
 * Reading them now gives only those picks.
 * @param {Journal} journal @param {Found} found @returns {Found}
 */
export function leftToBuy({ step }, found) {
  const unasked = new Set([...step.answers.values()].flat().map(({ path }) => pathKey(path)));
  const left = [...found].filter(([, given]) => pathsOf(...given).some((it) => unasked.has(it)));
  step.answering = new Set(
    left.flatMap(([, given]) => pathsOf(...given)).filter((it) => !unasked.has(it)),
  );
  step.answers = new Map();
  return new Map(left);
}

/** @param {Journal} journal @param {Section} section @param {Thing} source */
function neededBy(journal, section, source) {
  const { book, progress, step } = journal;
  const tests = testsOf(book.terms(undefined, source).requires, source).filter((test) =>
    journal.passes([test]),
  );
  if (!tests.length) return [];
  const trial = new Journal(progress.fork());
  const needed = [];
  trial.progress.faults.unread.clear();
  for (const holding of progress.held(section)) {
    if (!startsWith(holding.path, step.path) || holding.source || holding.dormant) continue;
    journal.countSearch(trial.progress.held(section).length);
    trial.progress.update(section, holding.key, null);
    if (trial.passes(tests)) continue;
    needed.push(holding.path);
    trial.progress.hold(section, holding);
  }
  return needed;
}

/**
 * Each pick that the sheet takes from a grant, and where it is listed.
 * @param {Journal} journal @param {Grant} grant @param {Thing[]} options @param {Num} wanted
 * @param {Grantor} grantor @returns {Generator<[Thing, Path]>}
 */
export function* ask(journal, grant, options, wanted, { thing: source, path, depth }) {
  const { book, progress, step } = journal;
  const [section, asker] = [book.sections.at(grant.to), pathKey([...path, source.key])];
  /** @param {Question} other */
  const alike = (other) => other.grant === grant && other.asker === asker;
  const before = step.questions.filter(alike).length;
  journal.countSearch(step.questions.length + options.length);
  // A source that was granted has skipped its prerequisites.
  const needed = journal.scouting && !depth ? neededBy(journal, section, source) : [];
  const question = { grant, asker, before, source, options, wanted, path, needed };
  step.questions.push(question);
  if (journal.scouting) return;
  const filled = section.single && progress.held(section).length && grant.choose;
  const left = (filled ? [] : options).filter(
    (it) => !isFull(progress, section, book.terms(section, it), it),
  );
  const once = left.every((it) => book.terms(section, it).repeat.max === 1);
  const [scouted = question, answers = []] =
    [...step.answers].find(([it]) => alike(it) && it.before === before) ?? [];
  step.answers.delete(scouted);
  for (const answer of answers) {
    const option = offered(book, options, answer.thing);
    if (!option) {
      const words = message("verdict.gift_not_offered", {
        name: answer.thing.name,
        source: source.name,
      });
      if (journal.report("invalid_choice", answer.path, words, addressOf("sections", section.id)))
        progress.faults.unread.add(section.id);
    }
    yield [answered(journal, section, option ?? answer.thing, answer), answer.path];
  }
  const open = subtract(once ? min(wanted, left.length) : wanted, answers.length);
  const paths = answers.map((answer) => answer.path);
  journal.asked.push({ ...question, options: left, wanted: max(open, 0), answers: paths });
  const droppedSince = journal.starting && book.isSoldBack(section);
  if (less(0, open) && !droppedSince)
    step.unanswered.push({ ...question, options: left, wanted: open });
}

/** @param {Journal} journal @param {Section} section @param {Thing} option @param {Answer} answer */
function answered(journal, section, option, { thing: listed, written, path }) {
  const { book, progress } = journal;
  const reader = new Reader(book, (fault) => journal.misread(fault), false);
  reader.pick(section.type.kinds, written, path, section);
  const stated = answersOf(listed, (id) => !option.answers.has(id));
  stated.delete("quantity");
  const thing = option.having(
    Array.from(stated.keys(), (id) => [id, book.attribute(listed, id)]),
    stated,
  );
  for (const id of reader.errors ? [] : openChoices(book, section, thing))
    reader.fault(
      "missing_choice",
      path,
      message("verdict.unanswered", { what: "choice", owner: thing.name, id }),
    );
  if (reader.errors > reader.guesses) progress.faults.unread.add(section.id);
  return thing;
}

/** @param {Book} book @param {Section} section @param {Thing} thing */
const openChoices = (book, section, thing) =>
  book
    .terms(section, thing)
    .choices.filter((it) => isRequired(it) && it.rank === undefined && !thing.answers.has(it.id))
    .map(({ id }) => id);

/**
 * A trial buys what will answer a grant, which may offer only what is not yet held.
 * @param {Journal} journal @param {Section} section
 */
export function asBefore({ progress, step }, section) {
  const before = progress.fork();
  const recent = before.held(section).filter(({ path }) => startsWith(path, step.path));
  before.withdraw(section, new Set(recent.map(({ key }) => key)));
  return before.character;
}

/** @param {Book} book @param {Section} section @param {Thing} thing */
export const leavesOpen = (book, section, thing) => openChoices(book, section, thing).length > 0;

/** For an app that helps a player to answer. @param {Journal} journal @returns {import("../../index.js").Question[]} */
export const questionsToJson = ({ asked }) =>
  asked.map(({ grant, source, path, options, wanted, answers }) => ({
    section: grant.to,
    source: source.name,
    path: path.join("."),
    options: options.map(({ kind, id, name, custom, answers }) => ({
      kind,
      id: custom ? null : id,
      name,
      choices: toJson(answers),
    })),
    open: toJson(wanted),
    answers: answers.map((it) => it.join(".")),
  }));

/** What to say of a question that is left open, and what to advise. @param {Book} book @param {Question} question */
function wordsFor(book, { grant, source, options, wanted }) {
  const section = book.sections.at(grant.to);
  if (grant.choose) {
    const few = options.length <= LISTED_OPTIONS;
    const ids = few ? codes(options.map(({ id }) => id)) : [];
    return [
      message("verdict.gift_unchosen", {
        source: source.name,
        section: section.name,
        count: wanted,
      }),
      message(few ? "verdict.write_chosen_of" : "verdict.write_chosen", {
        section: section.id,
        ids,
      }),
    ];
  }
  const [[{ id, name }], [choice]] = [options, openChoices(book, section, options[0])];
  return [
    message("verdict.gift_unanswered", { source: source.name, name, choice }),
    message("verdict.write_answer", { id, choice, section: section.id }),
  ];
}

/** At the end of a step, when it is known whether an answer was unreadable, or needless. @param {Journal} journal */
export function reportUnanswered(journal) {
  const { book, progress } = journal;
  for (const question of journal.step.unanswered) {
    const [section, [thing]] = [book.sections.at(question.grant.to), question.options];
    const given =
      !question.grant.choose && isFull(progress, section, book.terms(section, thing), thing);
    if (given || progress.faults.unread.has(section.id)) continue;
    const [words, advice] = wordsFor(book, question);
    journal.report("missing_choice", question.path, words, addressOf("sections", section.id), [
      advice,
    ]);
  }
}
