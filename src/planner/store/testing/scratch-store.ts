import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { countOf, stringAt } from "../../../timetable/strings.ts";
import { compileHere } from "../compile-thread.ts";
import { openFeedStore } from "../feed-store.ts";
import { smallFeed, zipped } from "./small-feed.ts";

/**
 * An empty store that lasts as long as the test. It knows no public feed, so it can fetch none. It compiles
 * in this thread, as only the bundle can start another.
 */
export function setUp(options = {}) {
  const home = fs.mkdtempSync(join(tmpdir(), "perron-store-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  const root = join(home, "data", "feeds");
  const open = (own = {}) =>
    openFeedStore({
      dataDir: dirname(root),
      userAgent: "perron/test",
      known: [],
      compile: compileHere,
      ...options,
      ...own,
    });
  function save(name, content) {
    fs.mkdirSync(dirname(join(home, name)), { recursive: true });
    fs.writeFileSync(join(home, name), content);
    return join(home, name);
  }
  const zip = async (name, ...feed) => save(name, await zipped(smallFeed(...feed)));
  const folders = () => fs.readdirSync(root).filter((name) => name !== "feeds.json");
  const stored = (file) => join(root, folders()[0], file);
  return { home, store: open(), open, save, zip, folders, stored, listFile: join(root, "feeds.json") };
}

/** Each feed's name with that of its terminus. */
export async function served(store) {
  return (await store.current()).feeds.map(({ name, feed: { stops } }) => {
    const names = Array.from({ length: countOf(stops.name) }, (_, stop) => stringAt(stops.name, stop));
    return `${name} ${names.find((stop) => stop !== "Alpha")}`;
  });
}

/** Moves the feeds' last checks into the past, as if that much time had gone by. */
export function backdate(listFile, ms) {
  const earlier = (key, value) => (key === "checkedAt" || key === "triedAt" ? value - ms : value);
  fs.writeFileSync(listFile, JSON.stringify(JSON.parse(fs.readFileSync(listFile, "utf8"), earlier)));
}
