import type { Resource, ResourceTemplateType } from "@modelcontextprotocol/server";
import { quoted } from "../../lib/text.ts";
import type { PerronError } from "../../model/errors.ts";
import type { Clock } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Travel } from "../../travel/travel.ts";
import type { Subscriber } from "../../travel/watch/poller.ts";
import type { Watch } from "../../travel/watch/watch.ts";
import type { Names } from "../notices/names.ts";
import type { ToolDispatcher } from "../server/dispatcher.ts";

export const JSON_TYPE = "application/json";

/** The resources of one profile. */
export interface ResourceFamily {
  /** Those that every caller has. */
  fixed: Resource[];
  templates: ResourceTemplateType[];
  /** The templates whose argument is completed as a place. */
  placeTemplates?: string[];
  /** Those that only some callers have. Its reader's `listed` says which. */
  personal?: Resource[];
  /** A 2025 client is told of a missing one with -32002, as its revision has it, and not with the SDK's -32602. */
  olderNotFoundCode?: boolean;
  /** Of its URIs, in lower case. */
  schemes: string[];
  /** For its failures, if not those of Perron's own profile. */
  names?: Names;
  /** Called on first use. */
  open(parts: ReaderParts): Promise<ResourceReader>;
}

/** Fails with a `PerronError`, or with a protocol error of its own. */
export interface ResourceReader {
  read(uri: string, context: UserContext): Promise<object>;
  subscribe?(uri: string, subscriber: Subscriber): Promise<void>;
  /** Those that only this caller has. */
  listed?(context: UserContext): Promise<Resource[]>;
}

export interface ReaderParts {
  dispatcher: ToolDispatcher;
  travel: Travel;
  watch: Watch;
  clock: Clock;
  version: string;
  demo: boolean;
}

/** Room for the longest name of a place, with every letter percent-encoded. */
export const MAX_URI_LENGTH = 2500;

export const schemeOf = (uri: string): string => uri.slice(0, uri.indexOf(":")).toLowerCase();

export function noSuchResource(uri: string, families: ResourceFamily[]): PerronError {
  const known = families.flatMap(({ fixed, templates }) => [
    ...fixed.map(({ uri }) => uri),
    ...templates.map(({ uriTemplate }) => uriTemplate),
  ]);
  const advice = known.length > 0 ? `Use one of ${known.join(", ")}.` : "This server has none.";
  return new WordedError("NOT_FOUND", `There is no resource ${quoted(uri, 80)}. ${advice}`);
}

export function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    throw new WordedError(
      "INVALID_INPUT",
      `${quoted(path, 80)} is not percent-encoded UTF-8. Write a % itself as %25.`,
    );
  }
}
