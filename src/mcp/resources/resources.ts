import { ProtocolError, ProtocolErrorCode, type Resource, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { escapeId, plainText } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Log } from "../../ports/log.ts";
import type { Travel } from "../../travel/travel.ts";
import type { Subscriber } from "../../travel/watch/poller.ts";
import type { Names } from "../notices/names.ts";
import { messageOf } from "../notices/say.ts";
import { withDeadline } from "../server/deadline.ts";
import type { CallContext } from "../server/dispatcher.ts";
import { noSuchResource, type ReaderParts, type ResourceFamily, type ResourceReader, schemeOf } from "./family.ts";

/** What resources and completions do, so that it loads on first use. Fails in protocol errors. */
export interface Resources {
  read(uri: string, context: CallContext): Promise<object>;
  subscribe(uri: string, subscriber: Subscriber): Promise<void>;
  /** Those that only this caller has. */
  listed(context: CallContext): Promise<Resource[]>;
  placeNames(typed: string, context: CallContext): Promise<string[]>;
}

export async function openResources(families: ResourceFamily[], parts: ReaderParts, log: Log): Promise<Resources> {
  const readers = await Promise.all(families.map((family) => family.open(parts)));

  const familyAt = (uri: string) => families.findIndex(({ schemes }) => schemes.includes(schemeOf(uri)));

  function readerOf(uri: string): ResourceReader {
    const reader = readers[familyAt(uri)];
    if (reader) return reader;
    throw noSuchResource(uri, families);
  }

  async function subscribe(uri: string, subscriber: Subscriber): Promise<void> {
    const reader = readerOf(uri);
    if (reader.subscribe) return reader.subscribe(uri, subscriber);
    throw new WordedError("INVALID_INPUT", "This resource has no subscriptions. Read it again instead.");
  }

  const listed = async (context: UserContext) =>
    (await Promise.all(readers.map((reader) => reader.listed?.(context) ?? []))).flat();

  async function answering<T>(work: () => Promise<T>, uri?: string): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      if (error instanceof PerronError) throw protocolError(error, uri, families[familyAt(uri ?? "")]?.names);
      // Its message may name a place, so it goes neither to the log nor to the client.
      log.error({ kind: Object(error).name }, "resource request failed");
      throw protocolError(
        new WordedError("INTERNAL_ERROR", "Perron failed through a fault of its own. Tell whoever runs it."),
      );
    }
  }

  return {
    read: (uri, context) =>
      answering(() => inUserContext(context, async (timed) => readerOf(uri).read(uri, timed)), uri),
    subscribe: (uri, subscriber) => answering(() => subscribe(uri, subscriber), uri),
    listed: (context) => answering(() => inUserContext(context, listed)),
    placeNames: (typed, context) =>
      answering(() => inUserContext(context, (timed) => placeNames(typed, parts.travel, timed))),
  };
}

const inUserContext = <T>(
  { signal, user, subject }: CallContext,
  work: (context: UserContext) => Promise<T>,
): Promise<T> => withDeadline(signal, (signal, deadline) => work({ signal, deadline, user, subject }));

function protocolError(cause: PerronError, uri?: string, names?: Names): ProtocolError {
  const { code, retryable } = cause;
  const text = `${code}: ${messageOf(cause, names)}`;
  const isOurs = code === "INTERNAL_ERROR" || code === "SERVICE_UNAVAILABLE";
  const error =
    uri !== undefined && (code === "NOT_FOUND" || code === "PLACE_NOT_FOUND")
      ? new ResourceNotFoundError(uri, text)
      : new ProtocolError(isOurs ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams, text, {
          code,
          retryable,
        });
  return Object.assign(error, { cause });
}

const MAX_NAME_LENGTH = 200;

/** What may be meant by the start of a place's name: the caller's saved places first. */
async function placeNames(typed: string, travel: Travel, context: UserContext): Promise<string[]> {
  const { saved, places } = await travel.suggestPlaces(typed, context);
  // A name that two places share would be ambiguous when it comes back.
  const names = places.map((place) => {
    const shared = places.some(({ id, name, kind }) => id !== place.id && name === place.name && kind === place.kind);
    return shared ? escapeId(place.id) : plainText(place.name, MAX_NAME_LENGTH);
  });
  return [...new Set([...saved, ...names])];
}
