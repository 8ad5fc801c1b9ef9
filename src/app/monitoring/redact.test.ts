import fc from "fast-check";
import { expect, test } from "vitest";
import { redact, redactText } from "./redact.ts";

test("hides a private key's value wherever it is nested", () => {
  const keys = fc.constantFrom("password", "X-Api-Key", "client_secret", "accessToken", "eMail", "last_name", "lat");
  const nesting = fc.array(fc.constantFrom("list", "object"), { maxLength: 20 });
  const isHidden = (key, path) => {
    const nested = path.reduce((inner, kind) => (kind === "list" ? [inner] : { inner }), { [key]: "hunter2" });
    expect(JSON.stringify(redact({ nested }))).not.toContain("hunter2");
  };
  fc.assert(fc.property(keys, nesting, isHidden), { seed: 1 });
});

test.each([
  ["to postgres://perron:p@ss@db:5432/orders", "to postgres://[redacted]@db:5432/orders"],
  ["redis://:hunter2@cache", "redis://[redacted]@cache"],
  ["GET https://feeds.example/rt?code=hunter2 failed", "GET https://feeds.example/rt?[redacted] failed"],
  ["https://shop.example/booking/abc123/ticket", "https://shop.example/booking/[redacted]"],
  ["POST /checkout/PN-0123456789ABCDEF/s3cr-et_ failed", "POST /checkout/[redacted] failed"],
  ["shop.example/perron/booking/pn-0123456789abcdef/key/a.js", "shop.example/perron/booking/[redacted]"],
  ["/booking/0123456789ABCDEF", "/booking/[redacted]"],
  ["    at http://localhost:80/checkout/abc/x.js:1:2", "    at http://localhost:80/checkout/[redacted]"],
  ["sent Bearer abc.def", "sent Bearer [redacted]"],
  ['{"client_secret":"two words"}', '{"client_secret":[redacted]}'],
  ["eyJhbGc.eyJzdWI.c2ln and sk_live_abc", "[redacted] and [redacted]"],
  ["550 <jürg@mail.example> unknown", "550 <[redacted]> unknown"],
  [`a ${"x".repeat(3985)}redis://:hunter2@cache`, "a…"],
])("hides secrets within text (%#)", (text, safe) => expect(redactText(text)).toBe(safe));

test("leaves what Perron logs as it is", () => {
  const frames = [
    "    at f (file:///app/node_modules/@hono/x.js:1:2)",
    "    at g (/src/booking/orders/steps/hold.ts:3:4)",
    "    at h (file:///srv/checkout/node_modules/@hono/node-server/dist/index.mjs:5:6)",
    "    at /srv/checkout/perron-1.2/My Apps/dist/perron.js:7:8",
    "Could not read /srv/booking/perron-production/orders.db",
  ];
  const fields = { tool: "get_booking", traceId: "ab12", ms: 3, order: "PRN-12345", error: "TypeError", frames };
  expect(redact(fields)).toEqual(fields);
});

test("an error keeps its kind, code, frames and causes, and neither message nor fields", () => {
  const cause = Object.assign(new Error("Lindenweg\n    at home"), { code: "ECONNRESET", detail: "Lindenweg" });
  const { err } = redact({ err: new TypeError("no Lindenweg", { cause }) });
  expect(err.stack).toMatch(/^TypeError\n +at .*redact\.test/);
  expect(err.cause.stack).toMatch(/^Error \(ECONNRESET\)\n/);
  expect(JSON.stringify(err)).not.toMatch(/Lindenweg|at home/);
});

test("whatever it is given becomes small, plain JSON", () => {
  const loop = { big: 1n, bytes: Buffer.from("secret"), headers: new Headers({ cookie: "a" }) };
  loop.self = loop;
  expect(redact({ loop }).loop).toEqual({
    big: "1",
    bytes: "[Buffer]",
    headers: expect.any(String),
    self: "[circular]",
  });
  const wide = Array.from({ length: 10 }).reduce((inner) => Array(50).fill(inner), 1);
  expect(JSON.stringify(redact({ wide })).length).toBeLessThan(5000);
  const throwing = Object.defineProperty({}, "x", { enumerable: true, get: () => JSON.parse("") });
  expect(redact({ throwing })).toEqual({ fields: "[unreadable]" });
});
