import { expect, test } from "vitest";
import { checkedName, nameAfter } from "./feed-name.ts";

test.each([
  ["oebb.zip", "oebb"],
  ["de-fv.ZIP", "de-fv"],
  ["google_transit.zip", "google_transit"],
  ["Rīga (2).gtfs.zip", "riga-2"],
  ["_my feed", "my-feed"],
])("%s is named %s", (file, name) => expect(nameAfter(file)).toBe(name));

test.each(["Київ.zip", "demo.zip", "VVO.zip"])("%s needs a name", (file) => {
  expect(() => nameAfter(file)).toThrow("--name");
});

test.each(["", "Oebb", "a:b", "../up", "-x", "x".repeat(65), "ojp", "motis", "feeds"])("%j is no name", (name) => {
  expect(() => checkedName(name)).toThrow("--name");
});
