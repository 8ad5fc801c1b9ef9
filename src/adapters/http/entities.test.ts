import { expect, test } from "vitest";
import { withoutEntities } from "./entities.ts";

test.each([
  ["Z&uuml;rich, Z&#252;rich, Z&#xFC;rich", "Zürich, Zürich, Zürich"],
  ["10&nbsp;&euro; &amp; 5&nbsp;&pound;", "10 € & 5 £"],
  ["&amp;lt;", "&lt;"],
  ["R&D; &valueOf; &#x110000; &#12a;", "R&D; &valueOf; &#x110000; &#12a;"],
])("reads %s", (html, text) => expect(withoutEntities(html)).toBe(text));
