import { quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { ResourceFamily } from "./reader.ts";

/** Room for the longest name of a place, with every letter percent-encoded. */
export const MAX_URI_LENGTH = 2500;

export const schemeOf = (uri: string): string => uri.slice(0, uri.indexOf(":")).toLowerCase();

export function noSuchResource(uri: string, families: Pick<ResourceFamily, "fixed" | "templates">[]): PerronError {
  const known = families.flatMap(({ fixed, templates }) => [
    ...fixed.map(({ uri }) => uri),
    ...templates.map(({ uriTemplate }) => uriTemplate),
  ]);
  const advice = known.length > 0 ? `Use one of ${known.join(", ")}.` : "This server has none.";
  return new PerronError("NOT_FOUND", `There is no resource ${quoted(uri, 80)}. ${advice}`);
}

export function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    throw new PerronError(
      "INVALID_INPUT",
      `${quoted(path, 80)} is not percent-encoded UTF-8. Write a % itself as %25.`,
    );
  }
}
