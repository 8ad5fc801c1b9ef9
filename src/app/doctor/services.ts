import { ASK_THE_DOCTOR, ServiceError } from "../../adapters/http/failure.ts";
import type { Connect } from "../../adapters/http/http.ts";
import { messageOf } from "../../mcp/notices/say.ts";
import { PerronError } from "../../model/errors.ts";
import { type Clock, isoDate, localDay } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { Source } from "../../ports/source.ts";
import { type ServiceName, urlOf } from "../services.ts";
import type { Settings } from "../settings.ts";
import { type Check, finding } from "./check.ts";

/** A place that each is sure to be able to look for. Whether it finds it does not matter. */
const PROBES: Record<ServiceName, string> = { motis: "Hauptbahnhof", vvo: "Postplatz", ojp: "Bern" };

export function sourceCheck(name: ServiceName, open: () => Promise<Source>, settings: Settings): Check {
  return serviceCheck(name, urlOf(name, settings), async (signal) =>
    (await open()).findPlaces({ text: PROBES[name], kind: "stop", limit: 1 }, { signal }),
  );
}

/** Asks for one train of today. To be told that it does not run shows as well that the key is accepted. */
export function formationCheck(connect: Connect, clock: Clock, { key, url }: { key: string; url: string }): Check {
  const http = connect({
    name: "The Swiss formation service",
    url,
    headers: { authorization: `Bearer ${key}` },
    whenRefused: "Set PERRON_SWISS_FORMATION_KEY to a key for it. Until then, trips lack their order of coaches.",
  });
  const query = { evu: "SBBP", operationDate: isoDate(localDay(clock(), "Europe/Zurich")), trainNumber: 712 };
  return serviceCheck("swiss-formation", url, (signal) =>
    http.send({
      method: "GET",
      path: "/v2/formations_stop_based",
      query,
      signal,
      expect: [400, 404],
      read(reply) {
        if (reply.status === 200 && !JSON.parse(reply.text()).formationsAtScheduledStops) throw new Error("No stops");
      },
    }),
  );
}

function serviceCheck(subject: string, url: string, ask: (signal: AbortSignal) => Promise<unknown>): Check {
  // Its path may hold a token.
  const { origin } = new URL(url);
  const setting = `PERRON_${subject.toUpperCase().replaceAll("-", "_")}_URL`;
  return {
    subject,
    async run(signal) {
      const started = performance.now();
      try {
        await ask(signal);
      } catch (error) {
        const cause = causeOf(error);
        const isThrottled = error instanceof ServiceError && error.kind === "throttled";
        const mend = isThrottled ? "" : ` Check that ${origin} is right (${setting}) and open to this machine.`;
        return [finding("failed", subject, cause + mend)];
      }
      return [finding("ok", subject, `${origin} answered in ${Math.round(performance.now() - started)} ms.`)];
    },
  };
}

/** An expected failure's message, without its advice to run the doctor. Any other error is thrown on. */
export function causeOf(error: unknown): string {
  if (!(error instanceof PerronError)) throw error;
  return error instanceof WordedError && error.advice === ASK_THE_DOCTOR ? error.fact : messageOf(error);
}
