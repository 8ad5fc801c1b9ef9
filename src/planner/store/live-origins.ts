import { existsSync } from "node:fs";
import { PerronError } from "../../model/errors.ts";
import type { FeedSummary, LiveOptions } from "../../ports/feed-admin.ts";
import type { LiveOrigin } from "./feed-list.ts";
import { isUrl, printableOrigin, resolveOrigin } from "./origin.ts";

const HEADER = /^(?<name>[\w!#$%&'*+.^`|~-]+)\s*:\s*(?<value>[!-~][ -~]*)$/;

/**
 * Where a feed's live data comes from once these options apply. What they do not mention stays as it was `before`:
 * the origins, and the headers of a server that already had some.
 */
export function liveOrigins({ realtime = [], realtimeHeaders = [] }: LiveOptions, before: LiveOrigin[]): LiveOrigin[] {
  if (realtime.some((typed) => !typed.trim())) {
    throw new PerronError("INVALID_INPUT", "--realtime is empty. Give the file or URL of a GTFS-Realtime feed.");
  }
  const origins = realtime.length > 0 ? realtime.map(resolveOrigin) : before.map(({ origin }) => origin);
  const given = realtimeHeaders.length > 0 ? Object.fromEntries(realtimeHeaders.map(parseHeader)) : undefined;
  if (given && !origins.some(isUrl)) {
    throw new PerronError("INVALID_INPUT", "--realtime-header has no URL to go to. Give one with --realtime.");
  }
  return [...new Set(origins)].map((origin) => {
    if (!isUrl(origin)) return { origin };
    return { origin, headers: given ?? before.find((other) => sameServer(other.origin, origin))?.headers };
  });
}

export const liveSummary = ({ origin, headers = {} }: LiveOrigin): FeedSummary["realtime"][number] => ({
  // A URL typed without its scheme is taken for a file, key and all.
  origin: printableOrigin(isUrl(origin) ? origin : origin.replace(/\?.*|[^/\\]*:[^/\\]*@/g, "")),
  headers: Object.keys(headers).length,
  missing: !isUrl(origin) && !existsSync(origin),
});

function parseHeader(typed: string): [string, string] {
  const { name, value } = HEADER.exec(typed.trim())?.groups ?? {};
  if (name && value) return [name.toLowerCase(), value];
  // Without what was typed, which is likely a key.
  throw new PerronError(
    "INVALID_INPUT",
    'A --realtime-header is not of the form "Name: value". Write it in quotes, on one line of plain ASCII.',
  );
}

const sameServer = (other: string, url: string): boolean =>
  isUrl(other) && new URL(other).origin === new URL(url).origin;
