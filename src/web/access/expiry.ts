import type { AuthInfo } from "@modelcontextprotocol/server";
import { SECOND } from "../../model/time.ts";
import { whenEnded } from "../transport/when-ended.ts";

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** In milliseconds, by the real time whatever the timetable's clock says. An API key never expires. */
export const timeLeft = ({ expiresAt = Infinity }: AuthInfo): number => expiresAt * SECOND - Date.now();

/** The same stream, which ends with the token that opened it. Its client then opens another with a new one. */
export function untilExpiry(response: Response, authInfo: AuthInfo): Response {
  const left = timeLeft(authInfo);
  if (!response.body || !response.ok || left === Infinity) return response;
  let timer: NodeJS.Timeout;
  const ending = new TransformStream({
    start(stream) {
      timer = setTimeout(() => stream.terminate(), Math.min(Math.max(0, left), LONGEST_TIMER)).unref();
    },
  });
  return whenEnded(new Response(response.body.pipeThrough(ending), response), () => clearTimeout(timer));
}
