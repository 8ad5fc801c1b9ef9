import type { Tool } from "../../mcp/server/tool.ts";

export const SCOPES = ["travel", "booking"] as const;
export type Scope = (typeof SCOPES)[number];

/** Each kind of use: the scope that it needs, and how much of it a caller has by default, in a minute. */
export const ALLOWANCES = {
  travel: { uses: 120, scope: "travel" },
  offers: { uses: 30, scope: "booking" },
  terms: { uses: 60, scope: "booking" },
  checkouts: { uses: 10, scope: "booking" },
  bookings: { uses: 20, scope: "booking" },
  cancellations: { uses: 10, scope: "booking" },
  resources: { uses: 120, scope: "travel" },
  // A view holds no data, and the offers view is for callers who may have only the booking scope.
  views: { uses: 120 },
  subscriptions: { uses: 30, scope: "travel" },
  // One for each keystroke.
  completions: { uses: 300, scope: "travel" },
  sessions: { uses: 30 },
  other: { uses: 600 },
  failed_sign_ins: { uses: 20 },
  // A page that waits for an order reloads itself 30 times a minute.
  pages: { uses: 120 },
  links: { uses: 3 },
  // Not in a minute, but open at once.
  streams: { uses: 30 },
} satisfies Record<string, { uses: number; scope?: Scope }>;

export type Kind = keyof typeof ALLOWANCES;

/** A kind that is absent has no limit. */
export type Limits = Partial<Record<Kind, number>>;

export interface Use {
  kind: Kind;
  /** Sets this use apart from others of its kind, with a count of its own. Never a caller's text. */
  name?: string;
}

const METHOD_KINDS = new Map<unknown, Kind>([
  ["initialize", "sessions"],
  ["resources/read", "resources"],
  ["resources/subscribe", "subscriptions"],
  ["subscriptions/listen", "subscriptions"],
  ["completion/complete", "completions"],
]);

/** A tool's aliases count as the tool. */
export const useOfTool = ({ kind, name }: Tool): Use => ({ kind, name });

export function useOfMethod(method: unknown, uri?: unknown): Use {
  const isView = method === "resources/read" && typeof uri === "string" && uri.startsWith("ui://");
  return { kind: isView ? "views" : (METHOD_KINDS.get(method) ?? "other") };
}

export function scopeOf({ kind }: Use): Scope | undefined {
  const allowance = ALLOWANCES[kind];
  return "scope" in allowance ? allowance.scope : undefined;
}
