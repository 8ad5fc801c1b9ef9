import { unescape as percentDecoded } from "node:querystring";

const MAX_REDIRECTS = 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface Getting {
  userAgent: string;
  /** These hold keys, so they go to the URL's own scheme, host and port alone. */
  headers?: Record<string, string>;
  /** Headers for whichever URL is asked, the first or one that it redirects to. */
  headersFor?: (url: string) => Record<string, string>;
  signal: AbortSignal;
}

/** Follows redirects itself, since fetch would pass any header but `authorization` on to another host. */
export async function get(url: URL, { userAgent, headers, headersFor, signal }: Getting): Promise<Response> {
  const open = { "user-agent": userAgent };
  const keyed = { ...open, ...basicAuthentication(url), ...headers };
  let target = url;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const address = `${target.origin}${target.pathname}${target.search}`;
    const response = await fetch(address, {
      headers: { ...(target.origin === url.origin ? keyed : open), ...headersFor?.(address) },
      redirect: "manual",
      signal,
    });
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || location === null) return response;
    await response.body?.cancel();
    target = new URL(location, target);
    if (!/^https?:$/.test(target.protocol)) throw new Error("redirect to another scheme");
  }
  throw new Error("redirect count exceeded");
}

/** fetch refuses credentials in a URL. */
export function basicAuthentication({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}` };
}

/** 0 if unknown. The length of an encoded body says nothing of the bytes that fetch hands over. */
export const announcedLength = ({ headers }: Response): number =>
  headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));

const REASONS: Record<string, string> = {
  ENOTFOUND: "there is no such host",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection broke off",
  UND_ERR_SOCKET: "the connection broke off",
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: "the connection broke off",
  UND_ERR_CONNECT_TIMEOUT: "the host did not answer",
  "not a public address": "its address is not on the public internet",
  "redirect count exceeded": "it redirects without end",
  "redirect to another scheme": "it redirects to something other than http or https",
};

/** Why a request failed, as a clause. Never the error's own message, which may quote the whole URL. */
export function reasonOf(error: unknown): string {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return REASONS[code ?? message] ?? (typeof code === "string" ? `the request failed (${code})` : "the request failed");
}
