import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { bundleViews } from "../../scripts/views.js";
import { CATALOGUES, LANGUAGES, wordingOf } from "./catalogue.ts";

test("every folder is in the list", () => {
  const files = readdirSync(new URL(".", import.meta.url), { recursive: true });
  const folders = files.filter((file) => basename(file) === "index.ts").map(dirname);
  expect(folders.sort()).toEqual(LANGUAGES);
});

test("a tag gets its language, and any other gets English", () => {
  const tags = ["de-CH", "TR_tr", "zu", "constructor", undefined];
  expect(tags.map((tag) => wordingOf(tag).language)).toEqual(["de", "tr", "en", "en", "en"]);
});

test.each(LANGUAGES)("%s has a locale of its own, and file names that a header can carry", (language) => {
  const { common, pages } = CATALOGUES[language];
  expect(new Intl.Locale(common.locale).language).toBe(language);
  for (const name of Object.values(pages.booking.files)) expect(name).toMatch(/^[a-z-]+$/);
});

test("the views carry their own words and not the server's", async () => {
  const script = (await bundleViews()).define.VIEW_SCRIPT;
  const { views, pages, email, dialogs, sandbox } = CATALOGUES.en;
  expect(script).toContain(views.testOffers);
  for (const words of [pages.testBanner, email.planned, dialogs.isTest, sandbox.payment.unknown]) {
    expect(script.includes(words), words).toBe(false);
  }
});
