import { quoted } from "../../lib/text.ts";
import { WordedError } from "../../model/worded-error.ts";

export const FEED_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;

/** A stop's id starts with its feed's or its source's name, so the two must never meet. */
const RESERVED = ["vvo", "ojp", "motis", "demo", "feeds", "station"];

export function checkedName(name: string): string {
  if (RESERVED.includes(name)) {
    throw new WordedError(
      "INVALID_INPUT",
      `The name "${name}" is kept for Perron's own use. Give another with --name.`,
    );
  }
  if (!FEED_NAME.test(name)) {
    throw new WordedError(
      "INVALID_INPUT",
      `${quoted(name)} cannot be a feed's name. With --name, give up to 64 lower-case letters, digits, "-" and "_", ` +
        "starting with a letter or a digit.",
    );
  }
  return name;
}

/** `oebb.zip` gives `oebb`, and `Rīga (2).gtfs.zip` gives `riga-2`. */
export function nameAfter(fileName: string): string {
  const name = fileName
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/(\.gtfs)?\.zip$/, "")
    .replace(/[^a-z0-9_]+/g, "-")
    .replace(/^[-_]+|-$/g, "")
    .slice(0, 64);
  if (!name) {
    throw new WordedError("INVALID_INPUT", `No name can be made of ${quoted(fileName)}. Give one with --name.`);
  }
  return checkedName(name);
}
