import { createRequire } from "node:module";
import type * as Sentry from "@sentry/node";
import { WordedError } from "../../model/worded-error.ts";
import type { Line } from "../log.ts";
import { version } from "../version.ts";

const PACKAGE = "@sentry/node";
const FLUSH_WITHIN_MS = 2000;
/** While a database is down, the same error is logged every second. */
const REPEAT_AFTER_MS = 60_000;

export interface Reporter {
  report(line: Line): void;
  flush(): Promise<unknown>;
}

/**
 * An event is a line of the log and nothing more. `Sentry.init` is never called, so no integration sees a request,
 * a variable or an error's message.
 */
export function sentryReporter(dsn: string): Reporter {
  const { NodeClient, makeNodeTransport, defaultStackParser } = loadSentry();
  const client = new NodeClient({
    dsn,
    release: `perron@${version}`,
    transport: makeNodeTransport,
    stackParser: defaultStackParser,
    integrations: [],
    sendClientReports: false,
    enableRuntimeChannelInjection: false,
  });
  const recent = new Set<string>();

  function report({ fields: { traceId, ...extra }, message }: Line): void {
    const { time: _time, ms: _ms, ...lasting } = extra;
    const identity = JSON.stringify([message, lasting]);
    if (recent.has(identity)) return;
    recent.add(identity);
    setTimeout(() => recent.delete(identity), REPEAT_AFTER_MS).unref();

    const stack: unknown = extra.stack ?? Object(extra.err).stack;
    const exception = typeof stack === "string" && {
      values: [{ type: stack.split("\n", 1)[0], value: message, stacktrace: { frames: defaultStackParser(stack) } }],
    };
    const tags = typeof traceId === "string" ? { trace_id: traceId } : {};
    client.captureEvent({ level: "error", message, tags, extra, ...(exception && { exception }) });
  }
  return { report, flush: async () => client.flush(FLUSH_WITHIN_MS) };
}

/** It is many times the size of Perron, so it is not bundled. */
function loadSentry(): typeof Sentry {
  try {
    return createRequire(import.meta.url)(PACKAGE);
  } catch (cause) {
    const advice = `Install it beside Perron with \`npm install ${PACKAGE}@11\`, or unset PERRON_SENTRY_DSN.`;
    throw new WordedError("INVALID_INPUT", `PERRON_SENTRY_DSN needs ${PACKAGE}, which could not be loaded. ${advice}`, {
      cause,
    });
  }
}
