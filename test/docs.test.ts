import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../scripts/project.js";
import { referencePages } from "../scripts/reference/pages.js";
import { settingsIn } from "../scripts/reference/setting-comments.js";
import { inspectSettings } from "../src/app/settings.ts";

const read = (path) => readFileSync(resolve(root, path), "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const withoutExamples = (text) => text.replace(/^ *```.*?^ *```/gms, "");

const pages = readdirSync(join(root, "docs"), { recursive: true })
  .filter((file) => file.endsWith(".md"))
  .map((file) => `docs/${file.replaceAll(sep, "/")}`)
  .concat(readdirSync(root).filter((file) => file.endsWith(".md")));

/** What `pattern` finds in the pages and `exists` denies, each with its page. */
const missing = (pattern, exists, prepare = withoutExamples) =>
  pages.flatMap((page) =>
    matches(prepare(read(page)), pattern).flatMap((found) => (exists(found, page) ? [] : `${page}: ${found}`)),
  );

/** As GitHub makes them from the headings. */
const anchorsOf = (path) =>
  matches(withoutExamples(read(path)), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

describe("the reference", () => {
  test("is what the definitions give", async () => {
    const written = await referencePages(root);
    expect(pages.filter((page) => page.startsWith("docs/reference/")).sort()).toEqual([...written.keys()].sort());
    for (const [path, text] of written) expect(read(path), `${path} is out of date: npm run docs`).toBe(text);
  });

  test("takes a setting from its own comment, and its default from the code", () => {
    const source = `const LIMIT = 7;
      /** Not about a setting. */
      function readAll() {
        const bare = variable("PERRON_BARE", kind);
        return {
          /** How many. */
          limit: flagOrVariable("--limit", given, "PERRON_LIMIT", kind) ?? LIMIT,
          /** Where. @default The nearest */
          place: variable("PERRON_PLACE", kind) ?? nearest(),
        };
      }`;
    expect(settingsIn(source)).toEqual([
      { name: "PERRON_LIMIT", flag: "--limit", meaning: "How many.", fallback: "`7`" },
      { name: "PERRON_PLACE", meaning: "Where.", fallback: "The nearest" },
    ]);
    expect(() => settingsIn(source.replace("@default", ""))).toThrow("a @default tag");
  });
});

describe("the manual names only what is there:", () => {
  test("pages and their anchors", () => {
    const leads = (link, page) => {
      const [file, anchor] = link.split("#");
      const target = file ? resolve(root, dirname(page), file) : resolve(root, page);
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
    };
    expect(missing(/\]\((?!https?:)([^)\s]+)\)/g, leads)).toEqual([]);
  });

  test("files of the project", () => {
    const path = /`((?:src|test|scripts|bench|deploy|docs|\.ci)\/[\w./-]*)`/g;
    expect(missing(path, (found) => existsSync(join(root, found)))).toEqual([]);
  });

  test("settings", () => {
    const { names } = inspectSettings({}, {});
    expect(missing(/\b(PERRON_(?!EXAMPLE_)[A-Z_]*[A-Z])\b/g, (found) => names.includes(found), String)).toEqual([]);
  });

  test("scripts", () => {
    const { scripts } = JSON.parse(read("package.json"));
    expect(missing(/npm run ([\w:]+)/g, (found) => found in scripts, String)).toEqual([]);
  });
});
