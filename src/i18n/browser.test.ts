import { expect, test } from "vitest";
import { browserLanguage } from "./browser.ts";

test.each([
  ["de-CH", "de"],
  ["zu, en;q=0.2, TR-tr;q=0.7", "tr"],
  ["fr;q=0, it;q=0.1", "it"],
  ["*", undefined],
  ["constructor;;,,q=", undefined],
  ["", undefined],
])("a browser that accepts %j reads %s", (header, language) => {
  expect(browserLanguage(new Request("http://localhost", { headers: { "accept-language": header } }))).toBe(language);
});
