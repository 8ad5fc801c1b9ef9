import { expect, test } from "vitest";
import { notRunningNotes } from "./not-running.ts";

const call = { stop: { name: "Aach", zone: "UTC" }, departure: { planned: 0 } };
const lost = (line, text) => ({ line, cancelled: true, from: call, to: call, cause: { title: "Works", text } });

test("two alerts are named, each with its first ride, though they have one heading", () => {
  const notes = notRunningNotes([lost("1", "North"), lost("2", "North"), lost("3", "South"), lost("4", "West")]);
  expect(notes.map(({ line, text }) => `${line} ${text}`)).toEqual(["1 North", "3 South"]);
});
