import { expect, test } from "vitest";
import { eachInSlices } from "./slices.ts";

const items = [...Array(2500).keys()];

test("visits every item in order", async () => {
  const visited = [];
  await eachInSlices(items, new AbortController().signal, (item) => visited.push(item));
  expect(visited).toEqual(items);
});

test("lets a cancellation in before it is through", async () => {
  const caller = new AbortController();
  const visited = [];
  setImmediate(() => caller.abort("gone"));
  await expect(eachInSlices(items, caller.signal, (item) => visited.push(item))).rejects.toBe("gone");
  expect(visited.length).toBeLessThan(items.length);
});
