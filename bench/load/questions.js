import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shared } from "../support/samples.js";

/** Seeded questions on a feed, between the stops of its reference cases, at any minute from 06:00 to 20:00. */
export function questionsOn(feed) {
  const { date, cases } = JSON.parse(readFileSync(join(shared, "reference", `${feed}.json`), "utf8"));
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const anyCase = () => cases[Math.floor(random() * cases.length)];
  const id = (stop) => `${feed}:${stop.id}`;
  const time = () => new Date(Date.parse(`${date}T06:00Z`) + random() * 14 * 3600_000).toISOString().slice(0, 16);

  const board = () => ["get_departures", { stop: id(anyCase().from), time: time() }];
  const place = () => ["find_places", { query: anyCase().to.name }];
  const plan = (more) => {
    const { from, to } = anyCase();
    return ["plan_journey", { from: id(from), to: id(to), time: time(), ...more }];
  };
  return {
    date,
    random,
    board,
    saveHome: () => ["set_context", { home: id(anyCase().from) }],
    longSearch: () => plan({ limit: 10, max_transfers: 8 }),
    /** Half boards, three in ten plans, and the rest names. */
    any: () => [board, board, board, board, board, plan, plan, plan, place, place][Math.floor(random() * 10)](),
  };
}
