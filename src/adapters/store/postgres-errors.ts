import pg from "pg";
import { PerronError } from "../../model/errors.ts";

/** SQLSTATE classes that blame the statement: its data, a constraint, its wording. */
const OUR_FAULT = /^(22|23|42(?!501))/;

/** By SQLSTATE, or the start of one. Waiting does not mend these. */
const REFUSALS: [code: string, reason: string][] = [
  ["28", "refuses the user or password in PERRON_DATABASE_URL"],
  ["3D000", "does not exist under the name in PERRON_DATABASE_URL"],
  ["42501", "denies its user the right to create or use Perron's tables"],
  ["25006", "is read-only"],
  ["53100", "has a full disk"],
];

/** An outage in words that a traveller may see, so with no host, user or password. A bug is left as it is. */
export function explained(cause: Error & { code?: string }): Error {
  const code = cause.code ?? "";
  if (cause instanceof pg.DatabaseError && OUR_FAULT.test(code)) return cause;
  const refusal = /CERT|SSL|TLS|UNABLE_TO_VERIFY/.test(`${code} ${cause.message}`)
    ? "could not be reached over TLS as PERRON_DATABASE_URL asks"
    : REFUSALS.find(([start]) => code.startsWith(start))?.[1];
  const [reason, advice] = refusal
    ? [refusal, "The operator has to mend that."]
    : ["does not answer", "Try again in a few minutes."];
  return new PerronError(
    "SERVICE_UNAVAILABLE",
    `Booking is not available: the database of orders ${reason}. Travel information is not affected. ${advice}`,
    { retryable: !refusal },
  );
}
