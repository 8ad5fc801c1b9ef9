import { expect, test } from "vitest";
import { withoutIdleWalks } from "./idle-walks.ts";

const STATION = { id: "a", kind: "stop", name: "Alder" };

test.each([
  [{ id: "50,8", kind: "address", name: "50,8" }, 0, ["ride"]],
  [{ ...STATION, id: "other feed" }, 5, ["ride"]],
  [{ ...STATION, id: "other feed" }, 50, ["walk", "ride"]],
  [{ id: "b", kind: "stop", name: "Birch" }, 5, ["walk", "ride"]],
])("from %j, %i m away, a journey has the legs %j", (stop, metres, kinds) => {
  const from = { stop, departure: { planned: 0 } };
  const walk = { kind: "walk", metres, from, to: { stop: STATION, arrival: { planned: 60_000 } } };
  expect(withoutIdleWalks({ legs: [walk, { kind: "ride" }] }).legs.map(({ kind }) => kind)).toEqual(kinds);
});
