// Long work in short slices, so that the page can scroll, paint and take input between them.
//
// Work is a generator, which yields wherever it may pause. A view is plain code instead, and is
// `restartable`: when the slice is over, its next question to the runtime interrupts it. It then
// runs again from the top, with the answers so far remembered.

const MILLISECONDS = 8;
const CACHE_SIZE = 400;

/** @template [T=void] @typedef {Generator<void, T, void>} Work */

let sliceEnd = 0;
const beginSlice = (length = MILLISECONDS) => {
  sliceEnd = performance.now() + length;
};
export const endSlice = () => {
  sliceEnd = 0;
};
const isSliceOver = () => performance.now() > sliceEnd;

/** Those that input waits for. @type {Set<Job>} */
const awaited = new Set();

export class Job {
  /** @type {Work<any> | undefined} */
  #work;
  /** @type {(result: any) => void} */
  #done = () => {};

  /** @param {{beforeInput?: boolean}} options `beforeInput`: it ends before any control acts */
  constructor({ beforeInput = false } = {}) {
    this.beforeInput = beforeInput;
  }

  /**
   * In place of what it was doing. Short work is done when this returns.
   * @template T @param {Work<T>} work @param {(result: T) => void} done
   */
  start(work, done = () => {}) {
    [this.#work, this.#done] = [work, done];
    this.resume();
  }

  /** @param {Work<any> | undefined} work */
  #keep(work) {
    this.#work = work;
    if (work && this.beforeInput) awaited.add(this);
    else awaited.delete(this);
    document.body.ariaBusy = awaited.size > 0 ? "true" : null;
  }

  resume() {
    const work = this.#work;
    if (!work) return;
    // One that throws is over, and must not count as done later.
    this.#keep(undefined);
    let step;
    do step = answering(undefined, () => work.next());
    while (!step.done && !isSliceOver());
    if (step.done) return this.#done(step.value);
    this.#keep(work);
    // A timer would be held back in a tab that is out of sight.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      if (this.#work !== work) return;
      beginSlice();
      this.resume();
    };
    port2.postMessage(null);
  }
}

/** Whether input has something to wait for. */
export const isBusy = () => awaited.size > 0;

/** Ends all that input waits for, without a pause. */
export function finishAwaited() {
  // One that pauses all the same joins the set again, and so has another turn.
  for (const job of awaited) unsliced(() => job.resume());
}

/** For when there is nothing to scroll or press. @param {() => void} start */
export function unsliced(start) {
  beginSlice(Number.POSITIVE_INFINITY);
  start();
  beginSlice();
}

/** Of the restartable code that is running, by question. No cache forgets these. @type {Map<string, unknown> | undefined} */
let answers;

/** @template T @param {typeof answers} known @param {() => T} run */
function answering(known, run) {
  const outer = answers;
  answers = known;
  try {
    return run();
  } finally {
    answers = outer;
  }
}

class Interruption {
  /** @param {Work} rest of answering the question */
  constructor(rest) {
    this.rest = rest;
  }
}

/** @template T @param {() => T} run changes nothing before its last question @returns {Work<T>} */
export function* restartable(run) {
  const known = new Map();
  for (;;) {
    yield;
    try {
      return answering(known, run);
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      yield;
      yield* error.rest;
    }
  }
}

/** For a control that must ask the runtime before it acts. @param {() => unknown} run as for `restartable` */
export const whenAnswered = (run) => new Job({ beforeInput: true }).start(restartable(run));

/** For work that cannot pause, and should have a task to itself. Input waits for it. @param {() => void} run */
export function inNextTask(run) {
  endSlice();
  whenAnswered(() => {
    run();
    endSlice();
  });
}

let questions = 0;

/**
 * The page is drawn again after each keystroke, and asks the runtime mostly the same things.
 * @template {unknown[]} A @template R
 * @param {(...data: A) => Work<R>} work
 * @returns {(...data: A) => R}
 */
export function memoizeWork(work) {
  const id = ++questions;
  /** @type {Map<string, R>} */
  const cache = new Map();
  /** @param {string} key @param {A} data @param {typeof answers} known @returns {Work} */
  function* answer(key, data, known) {
    const result = yield* work(...data);
    cache.set(key, result);
    known?.set(key, result);
    const [oldest] = cache.keys();
    if (cache.size > CACHE_SIZE) cache.delete(oldest);
  }
  return (...data) => {
    const key = JSON.stringify([id, data]);
    if (answers?.has(key)) return /** @type {R} */ (answers.get(key));
    if (!cache.has(key)) {
      const rest = answer(key, data, answers);
      do if (answers && isSliceOver()) throw new Interruption(rest);
      while (!rest.next().done);
    }
    const result = /** @type {R} */ (cache.get(key));
    cache.delete(key);
    cache.set(key, result);
    answers?.set(key, result);
    return result;
  };
}

/** @template {unknown[]} A @template R @param {(...data: A) => R} work */
export const memoize = (work) =>
  // biome-ignore lint/correctness/useYield: it has no place to pause
  memoizeWork(function* (/** @type {A} */ ...data) {
    return work(...data);
  });
