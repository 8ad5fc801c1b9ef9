import type { AuthInfo, ServerContext } from "@modelcontextprotocol/server";
import type { PerronError } from "../../model/errors.ts";

/** What the HTTP server decided about a tool call before passing it on. */
export interface Admission {
  refusal?: PerronError;
  /** Lets the client make the call again with the person's answer, without its counting twice. */
  expectAnswer(): Promise<void>;
}

/** By the id of each request. */
export type Admissions = ReadonlyMap<unknown, Admission>;

/** `authInfo` is the one thing that the SDK carries from an HTTP request to its handlers, on every path. */
export const withAdmissions = (authInfo: AuthInfo, admissions: Admissions): AuthInfo => ({
  ...authInfo,
  extra: { ...authInfo.extra, admissions },
});

/** Undefined over stdio, which has no limits. */
export const admissionOf = ({ http, mcpReq }: ServerContext): Admission | undefined =>
  (http?.authInfo?.extra?.admissions as Admissions | undefined)?.get(mcpReq.id);
