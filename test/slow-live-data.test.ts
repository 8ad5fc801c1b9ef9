import { describe, expect, test, vi } from "vitest";
import { serve } from "../src/adapters/http/testing/loopback.ts";
import { connect } from "./support/client.ts";
import { runPerron, startPerron } from "./support/perron.ts";
import { late, realtime } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const env = { PERRON_NOW: "2027-02-01T07:50:00+01:00" };
const FEED = gtfs({
  stops: { A: ["Ahlbach", 50, 9], B: ["Bergen", 50.2, 9] },
  trips: [["RE1", 2, "A 08:00, B 08:30"]],
});

/** A publisher that answers only when the test does. */
async function withholding() {
  const responses = [];
  const url = await serve((_, response) => responses.push(response));
  return { responses, dataDir: await addFeed("rail", FEED, { args: ["--realtime", url] }) };
}

test("a message that comes after the question was answered is used for the next", async () => {
  const { responses, dataDir } = await withholding();
  const perron = await connect({ dataDir, env });
  const board = () => perron.ask("get_departures", { stop: "rail:A" });
  expect((await board()).notes).toContainEqual(expect.stringContaining("still on its way"));
  responses[0].end(realtime(env.PERRON_NOW, { tripUpdates: [late("T1", 9)] }));
  await vi.waitFor(async () => expect((await board()).departures[0].status).toBe("delayed"), 10_000);
  expect(responses).toHaveLength(1);
  await perron.close();
});

// A download may go on for longer than a test may take.
describe("a download does not outlast", () => {
  test("a command", async () => {
    const { dataDir } = await withholding();
    const { code, stdout } = await runPerron(["board", "Ahlbach"], { dataDir, env });
    expect([code, stdout]).toEqual([0, expect.stringContaining("still on its way")]);
  });

  test("the doctor, which waits no longer than for any service", async () => {
    const { dataDir } = await withholding();
    const { code, stdout } = await runPerron(["doctor"], { dataDir, env });
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^warning +feed rail .*not arrived within 10 seconds/m)]);
  });

  test("the client of a server on stdio", async () => {
    const { responses, dataDir } = await withholding();
    const { child, ended, printed } = startPerron({ dataDir, env });
    const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const clientInfo = { name: "test", version: "1" };
    send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
    await printed(/serverInfo/);
    send({ id: 2, method: "tools/call", params: { name: "get_departures", arguments: { stop: "rail:A" } } });
    await vi.waitFor(() => expect(responses).toHaveLength(1), 10_000);
    child.stdin.end();
    expect(await ended).toMatchObject({ code: 0 });
  });
});
