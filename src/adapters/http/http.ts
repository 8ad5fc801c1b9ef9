import type { PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import type { SourceStatus } from "../../ports/source.ts";

export interface HttpReply {
  status: number;
  headers: Headers;
  bytes: Buffer;
  /** The body as UTF-8, without a byte order mark. */
  text(): string;
}

export interface HttpRequest<T> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Appended to the service's URL. Whoever puts outside text in it encodes that. */
  path: string;
  /** Encoded here. An undefined value is left out. */
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent with `query`, but they do not make it another request, as a time limit does not. */
  hints?: HttpRequest<T>["query"];
  headers?: Record<string, string>;
  /** Apart from `headers`, as a renewed token does not make it another request. */
  authorization?: string;
  body?: string;
  signal: AbortSignal;
  /** Only for a request that changes nothing. It is then retried, shared by all who ask at once, and cached. */
  readOnly?: {
    cacheMs: number;
    /** Stands for the body in telling equal requests, if that holds a timestamp. */
    key?: string;
  };
  /** Which of the service's rate budgets it counts against. Default: `default`. */
  budget?: string;
  /** Error statuses that mean something to `read`. Any other becomes a `PerronError` here. */
  expect?: readonly number[];
  /** For a question whose right answer can be too large to read, which is then no fault of the service. */
  whenTooLarge?(): PerronError;
  /**
   * Turns the reply into plain data. A `PerronError` goes to the caller as it is; anything else that it throws means
   * that the reply was unreadable. Neither is cached.
   */
  read(reply: HttpReply): T;
}

/** One outside service. Every failure is a `PerronError` that names the service, and holds no key or reply text. */
export interface HttpClient {
  send<T>(request: HttpRequest<T>): Promise<T>;
  /** How its last request went, without making one. */
  health(): Health;
}

export interface Health {
  state: "not_asked_yet" | "fresh" | "failing";
  /** When it last answered. */
  updated?: number;
  problem?: Notice;
}

export interface RateLimit {
  requests: number;
  perMs: number;
}

export interface ServiceSpec {
  /** As travellers and operators know it. */
  name: string;
  url: string;
  /** Sent with every request, and never logged. */
  headers?: Record<string, string>;
  /** Each budget's limits all hold at once. A budget that is not listed has none. */
  budgets?: Record<string, readonly RateLimit[]>;
  /** What to tell the operator if the service answers 401 or 403, such as which setting holds the key. */
  whenRefused?: string;
  /** For a URL that someone other than the operator gave: it is reached only at an address on the public internet. */
  publicOnly?: boolean;
}

/** What an adapter is handed to reach its service. The User-Agent is set for it. */
export type Connect = (service: ServiceSpec) => HttpClient;

export function serviceStatus(
  about: Pick<SourceStatus, "name" | "attribution" | "coverage">,
  { state, updated, problem }: Health,
): SourceStatus {
  return { ...about, problems: problem && [problem], live: { state, updated } };
}
