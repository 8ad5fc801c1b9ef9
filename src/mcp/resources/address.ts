import { RESOURCES, TEMPLATES } from "./catalogue.ts";
import { decoded, MAX_URI_LENGTH, noSuchResource } from "./uri.ts";

/** What a resource's URI names. */
export type Address =
  { kind: "context" | "status" } | { kind: "departures"; stop: string } | { kind: "journey"; id: string };

const URI = /^perron:\/\/(\w+)(?:\/(.*?))?\/?$/is;

export function readAddress(uri: string): Address {
  const [, host = "", path] = (uri.length <= MAX_URI_LENGTH && URI.exec(uri)) || [];
  const kind = host.toLowerCase();
  if (!path && (kind === "context" || kind === "status")) return { kind };
  if (path && kind === "departures") return { kind, stop: decoded(path) };
  if (path && kind === "journey") return { kind, id: decoded(path) };
  throw noSuchResource(uri, [{ fixed: RESOURCES, templates: TEMPLATES }]);
}
