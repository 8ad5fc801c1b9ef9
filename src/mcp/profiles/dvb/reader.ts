import { escapeId } from "../../../lib/text.ts";
import { attempt } from "../../../model/errors.ts";
import { isoTime } from "../../../model/time.ts";
import { WordedError } from "../../../model/worded-error.ts";
import type { UserContext } from "../../../ports/context.ts";
import { savedName } from "../../../travel/context/saved-places.ts";
import type { Subscriber } from "../../../travel/watch/poller.ts";
import {
  decoded,
  MAX_URI_LENGTH,
  noSuchResource,
  type ReaderParts,
  type ResourceFamily,
  type ResourceReader,
} from "../../resources/family.ts";
import { withDeadline } from "../../server/deadline.ts";
import { savedFields } from "./replies/context.ts";
import { DRESDEN, DRESDEN_ZONE, FIELDS, resourceOf, SAVED_AS } from "./user-context.ts";

const USER = /^dvb:\/\/user\/(\w+)\/?$/i;
const BOARDS = [/^dvb:\/\/departures\/([^/].*?)\/?$/is, /^dvb:\/\/station\/(.+)\/departures\/?$/is];

function stopIn(uri: string): string | undefined {
  const path = uri.length <= MAX_URI_LENGTH && BOARDS.map((pattern) => pattern.exec(uri)?.[1]).find(Boolean);
  return path ? decoded(path) : undefined;
}

const userPartOf = (uri: string) => USER.exec(uri)?.[1]?.toLowerCase();

/** Reads the `dvb://` resources. */
export function dvbReader(parts: ReaderParts, family: ResourceFamily): ResourceReader {
  const { dispatcher, travel, watch, clock, demo } = parts;
  const lastUpdated = () => isoTime(clock(), DRESDEN_ZONE);

  async function read(uri: string, context: UserContext): Promise<object> {
    const stop_id = stopIn(uri);
    if (stop_id) {
      const departures = await dispatcher.read("monitor_departures", { stop_id }, context);
      return { stop_id: escapeId(stop_id), departures, last_updated: lastUpdated() };
    }
    if (userPartOf(uri) === "context") return dispatcher.read("get_user_context", {}, context);
    const field = FIELDS.find((name) => name === userPartOf(uri));
    if (!field) throw noSuchResource(uri, [family]);
    const place = (await travel.savedContext(context)).saved[SAVED_AS[field]];
    if (!place) throw new WordedError("NOT_FOUND", `The ${field} is not set. Call set_${field} or elicit_${field}.`);
    return { ...savedFields(field, place), last_updated: lastUpdated(), demo: demo || undefined };
  }

  /** The stop that a read would show. A saved place stays in words, so that the subscription moves with it. */
  async function watched(words: string, { user, signal }: Subscriber): Promise<string> {
    if (savedName(words)) return words;
    const { place } = await withDeadline(signal, (signal, deadline) =>
      travel.locate({ words }, { signal, deadline, user, presumedAt: DRESDEN }),
    );
    return escapeId(place.id);
  }

  async function subscribe(uri: string, subscriber: Subscriber): Promise<void> {
    const stop = stopIn(uri);
    if (stop) return watch.board(await watched(stop, subscriber), subscriber);
    if (!["context", ...FIELDS].includes(userPartOf(uri) ?? "")) throw noSuchResource(uri, [family]);
    throw new WordedError("INVALID_INPUT", "Only departures have subscriptions. Read this one again instead.");
  }

  return {
    read,
    subscribe,
    async listed(context) {
      // The other resources can be read while the context cannot.
      const reply = await attempt(travel.savedContext(context), [], context.signal);
      return FIELDS.filter((field) => reply?.saved[SAVED_AS[field]]).map(resourceOf);
    },
  };
}
