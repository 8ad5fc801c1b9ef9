import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import { fixedResourcesOf, type Profile, templatesOf } from "../profiles/profile.ts";
import type { Hook } from "../server/hooked-transport.ts";
import { JSON_TYPE, type ResourceFamily, schemeOf } from "./family.ts";
import type { Resources } from "./resources.ts";

/** Who is at the other end of a connection. */
export interface Peer {
  /** See `UserContext.user`. */
  user?: string;
  /** See `UserContext.subject`. */
  subject?: string;
  /** See `Subscriber.reachable`. */
  reachable?(): boolean;
  /** The connection ends with this one request, though its user may come again. */
  stateless?: boolean;
}

export function serveResources(
  server: Server,
  profile: Profile,
  resources: () => Promise<Resources>,
  peer: Peer,
): void {
  server.registerCapabilities({ resources: { subscribe: true } });
  server.setRequestHandler("resources/list", async (_request, { mcpReq: { signal } }) => {
    const mayHaveOwn = peer.user !== undefined && profile.resources.some(({ personal }) => personal);
    const own = mayHaveOwn ? await (await resources()).listed({ signal, user: peer.user }) : [];
    return { resources: [...fixedResourcesOf(profile), ...own] };
  });
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: templatesOf(profile) }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }, { mcpReq: { signal } }) => {
    const view = profile.views?.find((view) => view.uri === uri);
    if (view) return { contents: [(await import("../views/document.ts")).documentOf(view)] };
    const content = await (await resources()).read(uri, { signal, user: peer.user, subject: peer.subject });
    return { contents: [{ uri, mimeType: JSON_TYPE, text: JSON.stringify(content) }] };
  });
  serveSubscriptions(server, resources, peer);
  markOlderNotFound(server, profile.resources);
}

/** As 2025 clients subscribe. Those of 2026 listen instead, which the SDK never passes on to a server. */
function serveSubscriptions(server: Server, resources: () => Promise<Resources>, peer: Peer): void {
  const subscriptions = new Map<string, AbortController>();

  function unsubscribe(uri: string): void {
    subscriptions.get(uri)?.abort();
    subscriptions.delete(uri);
  }

  server.setRequestHandler("resources/subscribe", async ({ params: { uri } }) => {
    if (!peer.user || peer.stateless) {
      const message =
        "A call without a session cannot be notified. Send initialize first, or use subscriptions/listen.";
      throw new ProtocolError(ProtocolErrorCode.InvalidRequest, message);
    }
    unsubscribe(uri);
    const subscription = new AbortController();
    subscriptions.set(uri, subscription);
    // A client that has gone away loses nothing by missing one.
    const notify = () => void server.sendResourceUpdated({ uri }).catch(() => {});
    try {
      await (await resources()).subscribe(uri, { ...peer, signal: subscription.signal, notify });
    } catch (error) {
      if (subscriptions.get(uri) === subscription) unsubscribe(uri);
      throw error;
    }
    return {};
  });

  server.setRequestHandler("resources/unsubscribe", ({ params }) => {
    unsubscribe(params.uri);
    return {};
  });

  server.onclose = () => {
    for (const uri of subscriptions.keys()) unsubscribe(uri);
  };
}

/** The `data` of the errors to recode, which the SDK passes on as it is. */
const marked = new WeakSet<object>();

/**
 * See `ResourceFamily.olderNotFoundCode`. The SDK turns a thrown -32002 into -32602 for every revision, so the code can
 * only be put back on the wire. For 2026, the specification demands -32602.
 */
function markOlderNotFound(server: Server, families: ResourceFamily[]): void {
  if (!families.some((family) => family.olderNotFoundCode)) return;
  const familyOf = (uri: string) => families.find(({ schemes }) => schemes.includes(schemeOf(uri))) ?? families[0];

  for (const method of ["resources/read", "resources/subscribe"]) {
    server.use(method, async (request, context, next) => {
      try {
        return await next(request, context);
      } catch (error) {
        const isOlder = context.mcpReq.envelope === undefined;
        if (isOlder && error instanceof ResourceNotFoundError && familyOf(error.uri)?.olderNotFoundCode) {
          marked.add(Object(error.data));
        }
        throw error;
      }
    });
  }
}

/** Recodes the errors that `markOlderNotFound` has picked. */
export const olderNotFoundCode: Hook = {
  send(message, next) {
    if (!("error" in message && marked.has(Object(message.error.data)))) return next(message);
    return next({ ...message, error: { ...message.error, code: ProtocolErrorCode.ResourceNotFound } });
  },
};
