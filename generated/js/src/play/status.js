// A character as it stands in play.

import { poolEntries } from "../replay/state.js";
import { summarise } from "../replay/summary.js";
import { figureOf, limit } from "../values/pools.js";
import { toJson } from "../values/things.js";
import { problemsOf } from "./actions.js";
import { poolName } from "./effects.js";

/** @import { Pool } from "../../bundle.js" */
/** @import { PoolStatus, Status } from "../../index.js" */
/** @import { Character } from "../values/character.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Cast } from "./cast.js" */

/** @param {Cast} cast @param {unknown} sheet @returns {Status} */
export function status(cast, sheet) {
  const { state, character } = cast.actor(sheet);
  const verdict = summarise(state.journal);
  const picks = [...state.journal.progress.holdings.values()].flat().map(({ key }, at) => {
    const timer = state.timers.get(key);
    return { ...verdict.picks[at], ...(timer && { lasts: { [timer.time]: toJson(timer.left) } }) };
  });
  const pools = (cast.book.rules.pools ?? []).flatMap((pool) =>
    pool.section
      ? poolEntries(character, pool).map((each) => poolStatus(character, pool, ...each))
      : poolStatus(character, pool, null, null),
  );
  return {
    name: character.name || null,
    problems: problemsOf(cast),
    character: verdict.character,
    effective: verdict.effective,
    derived: verdict.derived ?? {},
    picks,
    pools,
  };
}

/** @param {Character} character @param {Pool} pool @param {string | null} key @param {Thing | null} entry @returns {PoolStatus} */
export function poolStatus(character, pool, key, entry) {
  /** @param {string} name */
  const figure = (name) => toJson(figureOf(character, pool, name, entry));
  return {
    id: pool.id,
    entry: key,
    name: poolName(pool, entry),
    left: figure("left"),
    min: toJson(limit(character, pool.min, entry) ?? 0),
    starts_empty: Boolean(pool.starts_empty),
    max: toJson(limit(character, pool.max, entry)),
    sorts: Object.fromEntries((pool.sorts ?? []).map(({ id }) => [id, figure(`spent.${id}`)])),
  };
}
