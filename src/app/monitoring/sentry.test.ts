import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { serve } from "../../adapters/http/testing/loopback.ts";
import { inTrace, newTrace } from "../../lib/trace.ts";
import { createLog } from "../log.ts";
import { sentryReporter } from "./sentry.ts";

test("sends each error of the log once, redacted, with its trace and its frames", async () => {
  const envelopes = [];
  const url = await serve(async (request, response) => {
    envelopes.push(await text(request));
    response.end();
  });
  const { report, flush } = sentryReporter(`${url.replace("//", "//key@")}/1`);
  const log = createLog("silent", report);
  const trace = newTrace();
  const fields = { err: new TypeError("Lindenweg 4"), store: { url: "postgres://perron:hunter2@db/orders" } };
  await inTrace(trace, () => {
    log.warn({}, "not an error");
    log.error(fields, "request failed");
    log.error(fields, "request failed");
  });
  await flush();

  expect(envelopes).toHaveLength(1);
  expect(envelopes[0]).not.toMatch(/Lindenweg|hunter2/);
  const event = JSON.parse(envelopes[0].split("\n")[2]);
  expect(event).toMatchObject({ tags: { trace_id: trace.id }, exception: { values: [{ type: "TypeError" }] } });
  expect(JSON.stringify(event.exception)).toContain("sentry.test.ts");
  expect(Object.keys(event).filter((key) => /request|breadcrumbs|user|modules/.test(key))).toEqual([]);
});
