import { randomUUID } from "node:crypto";
import {
  type AuthInfo,
  type InitializeRequest,
  LATEST_PROTOCOL_VERSION,
  type McpServer,
} from "@modelcontextprotocol/server";
import { LRUCache } from "lru-cache";
import { type Caller, toMakeRoom } from "../../lib/fair-share.ts";
import { currentCaller } from "../../lib/trace.ts";
import type { Peer } from "../../mcp/resources/serve-resources.ts";
import { type Clock, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { type Cache, unlessAway } from "../../ports/cache.ts";
import { dropContext, readContext, SESSION_IDLE_MS, sessionUser } from "../../travel/context/context-record.ts";
import { digest } from "../access/digest.ts";
import { personOf } from "../access/sign-in.ts";
import { whenEnded } from "../access/streams.ts";
import { rpcError, SERVER_ERROR } from "./rpc-error.ts";
import { createLink, type Greeting, type Identity, type Incoming, type Link } from "./session-link.ts";

export const MAX_SESSIONS = 1000;
const SWEEP_EVERY_MS = 5 * SECOND;
const RENEW_STREAM_AFTER = MINUTE;
const MAX_GREETING_LENGTH = 8192;
const UNKNOWN_CLIENT: Greeting = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {} };

export interface SessionParts {
  mcpServer(peer?: Peer): McpServer;
  cache(): Promise<Cache>;
  clock: Clock;
}

/** In the shared store. An end is written down, since a record that is only missing is put back. */
interface SessionRecord {
  greeting: Greeting;
  ended: true;
}

interface Session extends Identity {
  caller: Caller;
  greeting: Greeting;
  link: Link;
  cache: Cache;
  joined?: Promise<void>;
  /** Open GET streams, which are the only way for a notification to reach the client. */
  streams: number;
  used: Instant;
  isRecorded: boolean;
}

/** Versioned, as a shared cache outlives the process that wrote to it. */
const keyOf = ({ name }: Identity) => `session:1:${name}`;

/**
 * The sessions of 2025 clients. Many clients never end theirs, so at the cap the caller with the most loses the one
 * that it has not used for longest: refusing new ones would lock everybody out.
 */
export function createSessions({ mcpServer, cache: openCache, clock }: SessionParts) {
  const held = new LRUCache<string, Session>({ max: MAX_SESSIONS, disposeAfter: release });
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS).unref();
  const isIdle = ({ streams, used }: Session) => streams === 0 && clock() - used >= SESSION_IDLE_MS;

  function open(identity: Identity, greeting: Greeting, cache: Cache): Session {
    const { user, subject } = identity;
    const link = createLink(identity, mcpServer({ user, subject, reachable: () => session.streams > 0 }), cache.shared);
    const session: Session = {
      ...identity,
      caller: currentCaller(),
      greeting,
      link,
      cache,
      streams: 0,
      used: clock(),
      isRecorded: false,
    };
    return session;
  }

  function hold(session: Session): void {
    const oldest = held.size < MAX_SESSIONS ? undefined : toMakeRoom([...held.values()].reverse(), session.caller);
    if (oldest) held.delete(oldest.name);
    held.set(session.name, session);
  }

  function sweep(): void {
    for (const session of [...held.values()]) {
      const isListening = session.streams > 0 && clock() - session.used >= RENEW_STREAM_AFTER;
      if (isIdle(session)) held.delete(session.name);
      else if (isListening) void use(session);
      else if (!session.isRecorded) void renew(session).catch(unlessAway);
    }
  }

  /** Keeps a session and its context for another hour, or lets go of it if another instance has ended it. */
  async function renew(session: Session): Promise<void> {
    const { greeting, cache } = session;
    const [record] = await Promise.all([recordOf(session, cache), readContext(session.user, cache)]);
    if (record.ended) held.delete(session.name);
    else if (!record.greeting) await cache.shared.amendRecord(keyOf(session), { greeting }, SESSION_IDLE_MS);
    session.isRecorded = true;
  }

  async function use(session: Session): Promise<void> {
    if (held.get(session.name) !== session) return;
    session.used = clock();
    await renew(session).catch((error) => {
      unlessAway(error);
      session.isRecorded = false;
    });
  }

  /** The session, taken up if it began elsewhere. Rejects if only the shared store could tell, and is away. */
  async function find(identity: Identity, url: string, cache: Cache): Promise<Session | undefined> {
    const { name } = identity;
    const known = held.peek(name);
    if (known && isIdle(known)) held.delete(name);
    if (!held.has(name)) {
      const { greeting, ended } = await recordOf(identity, cache);
      if (!greeting || ended) return undefined;
      if (!held.has(name)) hold(rejoined(identity, url, greeting, cache));
    }
    const session = held.get(name);
    if (session) await Promise.all([session.joined, use(session)]);
    return held.peek(name) === session ? session : undefined;
  }

  function rejoined(identity: Identity, url: string, greeting: Greeting, cache: Cache): Session {
    const session = open(identity, greeting, cache);
    session.joined = session.link.rejoin(url, greeting);
    return session;
  }

  /** For one request: it gets what any call without a session would, and hears of its context. */
  async function standIn(identity: Identity, incoming: Incoming, cache: Cache): Promise<Response> {
    const { link, joined } = rejoined(identity, incoming.request.url, UNKNOWN_CLIENT, cache);
    await joined;
    return whenEnded(await link.handle(incoming).catch(tryLater), link.close);
  }

  async function end(session: Session): Promise<Response> {
    const { shared } = session.cache;
    await Promise.all([
      shared.amendRecord(keyOf(session), { ended: true }, SESSION_IDLE_MS),
      dropContext(sessionUser(session.name), shared),
    ]);
    held.delete(session.name);
    return new Response(null);
  }

  async function answer(session: Session, incoming: Incoming): Promise<Response> {
    const { method } = incoming.request;
    if (method === "DELETE") return end(session);
    if (wouldMissDialog(session, incoming)) return standIn(session, incoming, session.cache);
    const response = await session.link.handle(incoming);
    if (method !== "GET" || !response.ok) return response;
    session.streams++;
    return whenEnded(response, () => {
      session.streams--;
      void use(session);
    });
  }

  return {
    /** Answers an `initialize` request. The session is kept only if that succeeds. */
    async begin(request: Request, parsedBody: unknown, authInfo?: AuthInfo): Promise<Response> {
      const { id, params } = parsedBody as InitializeRequest & { id?: unknown };
      const greeting = { protocolVersion: params.protocolVersion, capabilities: params.capabilities };
      if (JSON.stringify(greeting).length > MAX_GREETING_LENGTH) {
        return rpcError(
          413,
          SERVER_ERROR,
          `The capabilities are longer than ${MAX_GREETING_LENGTH} characters. Send fewer.`,
        );
      }
      const session = open(identify(randomUUID(), authInfo), greeting, await openCache());
      const response = await session.link.greet(request, id, greeting);
      if (!response.headers.has("mcp-session-id")) return whenEnded(response, session.link.close);
      hold(session);
      await use(session);
      return response;
    },

    async resume(id: string, incoming: Incoming): Promise<Response> {
      const { request, authInfo } = incoming;
      const identity = identify(id, authInfo);
      const cache = await openCache();
      return find(identity, request.url, cache).then(
        (session) =>
          session
            ? answer(session, incoming).catch(tryLater)
            : rpcError(404, -32001, "The session has ended. Send initialize to begin a new one."),
        // Nobody can say whether the session exists.
        (error) =>
          unlessAway(error) ?? (request.method === "POST" ? standIn(identity, incoming, cache) : tryLater(error)),
      );
    },

    /** Other instances go on with the sessions. */
    close(): void {
      clearInterval(sweeper);
      held.clear();
    },
  };
}

function identify(id: string, authInfo?: AuthInfo): Identity {
  const name = digest(authInfo?.clientId ?? "", id);
  return { id, name, user: sessionUser(name), ...personOf(authInfo) };
}

const wouldMissDialog = ({ greeting }: Session, { isJsonOnly, parsedBody }: Incoming): boolean =>
  isJsonOnly === true &&
  greeting.capabilities.elicitation !== undefined &&
  [parsedBody].flat().some((message) => Object(message).method === "tools/call");

const recordOf = (identity: Identity, { shared }: Cache) =>
  shared.record<SessionRecord>(keyOf(identity), SESSION_IDLE_MS);

/** Clears this instance's memory of a session. Where there is no other instance, that is its end. */
function release(session: Session): void {
  const { link, name, cache } = session;
  link.close();
  void cache.own.dropRecord(keyOf(session));
  void dropContext(sessionUser(name), cache.own);
}

function tryLater(error: unknown): Response {
  unlessAway(error);
  return rpcError(503, SERVER_ERROR, "The store of sessions is out of reach. Try again shortly.", {
    "retry-after": "5",
  });
}
