import { afterEach, describe, expect, test, vi } from "vitest";
import { WordedError } from "../../model/worded-error.ts";
import { scriptedSource, travelOver } from "../../travel/testing/scripted-source.ts";
import { answered, dispatcherOver } from "../testing/dispatcher.ts";
import { board, call, entry, plan, reply, ride } from "../testing/replies.ts";
import { TOOLS } from "../tools/index.ts";
import { createToolDispatcher, elicitWith, Unanswered } from "./dispatcher.ts";

afterEach(() => vi.useRealTimers());

const failing = (error) => ({ plan: () => Promise.reject(error) });

function hanging() {
  const travel = {};
  const asked = new Promise((resolve) => {
    travel.plan = (_, context) => new Promise(() => resolve(context));
  });
  return { ...dispatcherOver(travel), asked };
}

test("logs one line for a call, without its arguments", async () => {
  const { ask, log } = dispatcherOver({ plan: async () => plan([]) });
  await ask("plan_journey", { from: "Aheim", to: "Cedorf" });
  const fields = { tool: "plan_journey", outcome: "ok", ms: expect.any(Number), traceId: expect.any(String) };
  expect(log.info.mock.calls).toEqual([[fields, "tool call"]]);
});

test("passes on an expected failure, and logs only its code", async () => {
  const { ask, log } = dispatcherOver(failing(new WordedError("RATE_LIMIT_EXCEEDED", "Too many for Aheim. Wait.")));
  const { error } = await ask("plan_journey");
  expect(error).toMatchObject({ code: "RATE_LIMIT_EXCEEDED", message: "Too many for Aheim. Wait.", retryable: true });
  expect(log.info.mock.calls[0][0]).toMatchObject({ outcome: "RATE_LIMIT_EXCEEDED", traceId: error.traceId });
  expect(JSON.stringify(log.info.mock.calls)).not.toContain("Aheim");
});

test("logs a bug once with its stack, and tells the caller only the trace id", async () => {
  const { ask, log } = dispatcherOver(failing(new TypeError("cannot index Lindenweg 4")));
  const { error } = await ask("plan_journey", { from: "Lindenweg 4" });
  expect(error.code).toBe("INTERNAL_ERROR");
  expect(error.message).toContain(error.traceId);
  expect(error.message).not.toContain("index");
  expect(log.info).not.toHaveBeenCalled();
  expect(log.error).toHaveBeenCalledOnce();
  expect(log.error.mock.calls[0][0].stack).toMatch(/^TypeError\n +at /);
  expect(JSON.stringify(log.error.mock.calls)).not.toContain("Lindenweg");
});

test("gives up after ten seconds, even on work that does not stop", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { ask, asked } = hanging();
  const outcome = ask("plan_journey");
  const { signal } = await asked;
  vi.advanceTimersByTime(9_999);
  expect(signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(signal.aborted).toBe(true);
  expect((await outcome).error).toMatchObject({ code: "SERVICE_UNAVAILABLE", retryable: true });
});

test("a cancelled call stops its work and is no bug", async () => {
  const { ask, asked, log } = hanging();
  const caller = new AbortController();
  const outcome = ask("plan_journey", {}, caller.signal);
  const { signal } = await asked;
  caller.abort();
  expect((await outcome).ok).toBe(false);
  expect(signal.aborted).toBe(true);
  expect(log.info.mock.calls[0][0].outcome).toBe("cancelled");
});

test("names the tools when asked for another", async () => {
  const { error } = await dispatcherOver({}).ask("book");
  expect(error).toMatchObject({ code: "NOT_FOUND", message: expect.stringContaining("plan_journey") });
});

test("demo data says so, also when it finds nothing", async () => {
  const { text, structured } = await dispatcherOver({ plan: async () => plan([]) }, { demo: true }).ask("plan_journey");
  expect(text).toMatch(/^DEMO DATA/);
  expect(structured.demo).toBe(true);
  const lost = dispatcherOver(failing(new WordedError("PLACE_NOT_FOUND", "No such place.")), { demo: true });
  expect((await lost.ask("plan_journey")).error.message).toContain("demo data");
  expect((await answered("plan_journey", plan([]))).structured).not.toHaveProperty("demo");
});

describe("reply size", () => {
  const busy = {
    board: async ({ limit = 40 }) =>
      board(
        Array.from({ length: limit }, () => entry("08:00", { towards: "ü".repeat(120), line: "ö".repeat(120) })),
        { cursor: `after-${limit}` },
      ),
  };

  test.each([
    [{}, 3_000, 12_000],
    [{ limit: 100 }, 40_000, 40_000],
  ])(
    "at %j, asks again for a page that fits, so that the cursor skips nothing",
    async (args, maxText, maxStructured) => {
      const { text, structured } = await dispatcherOver(busy).ask("get_departures", args);
      expect(Buffer.byteLength(text)).toBeLessThan(maxText);
      expect(Buffer.byteLength(text)).toBeGreaterThan(maxText / 2);
      expect(Buffer.byteLength(JSON.stringify(structured))).toBeLessThan(maxStructured);
      expect(structured.cursor).toBe(`after-${structured.departures.length}`);
    },
  );

  test("never drops the best journey", async () => {
    const legs = Array.from({ length: 30 }, () => ride(call("Aheim", "08:00"), call("Cedorf", "08:00")));
    const { text, structured } = await answered("plan_journey", plan([legs]));
    expect(text.length).toBeGreaterThan(3_000);
    expect(structured.journeys[0].legs).toHaveLength(30);
  });

  test("falls back to brief when one journey in full is over the ceiling", async () => {
    const stops = Array.from({ length: 500 }, () => call("Beberg", "08:30"));
    const long = plan([[ride(call("Aheim", "08:00"), call("Cedorf", "09:00"), { stops })]]);
    const { structured } = await answered("plan_journey", long, { detail: "full" });
    expect(structured.journeys[0].legs[0]).not.toHaveProperty("stops");
    expect(structured.notes).toEqual(["Full detail would be too long, so this reply is brief."]);
  });
});

test("counts a caller's limit as a refusal, and a service's limit on us only as an outcome", async () => {
  const tooMany = () => Promise.reject(new WordedError("RATE_LIMIT_EXCEEDED", "Too many. Wait."));
  const kinds = [];
  const dispatcher = createToolDispatcher({
    tools: TOOLS,
    useCases: { travel: tooMany },
    log: { info() {} },
    meter: ({ of }) => kinds.push(of),
  });
  const { signal } = new AbortController();
  await dispatcher.call("get_departures", { stop: "Aheim" }, { signal, admit: tooMany });
  await dispatcher.call("get_departures", { stop: "Aheim" }, { signal });
  expect(kinds).toEqual(["tool", "limit", "tool"]);
});

describe("asking the person", () => {
  const FORMS = { forms: true, links: false };
  const choice = { kind: "choice", label: "Place", message: "Which one?", options: ["A", "B"] };

  function keyOf(elicitation) {
    try {
      elicitWith({})(elicitation);
    } catch ({ key }) {
      return key;
    }
  }

  test("an answer counts only for the question that was shown, and only if it was on offer", () => {
    const elicit = elicitWith({ [keyOf(choice)]: "B" });
    expect(elicit(choice)).toBe("B");
    expect(() => elicit({ ...choice, message: "Which other one?" })).toThrow(Unanswered);
    expect(elicitWith({ [keyOf(choice)]: "C" })(choice)).toBeUndefined();
  });

  test("the person may think for longer than the deadline", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { dispatcher } = dispatcherOver(travelOver(scriptedSource()));
    const context = { signal: new AbortController().signal };
    const { key, elicitation } = await dispatcher.callAsking("get_departures", {}, context, {}, FORMS);
    expect(elicitation.kind).toBe("text");
    vi.advanceTimersByTime(60_000);
    const outcome = await dispatcher.callAsking("get_departures", {}, context, { [key]: " Dresden " }, FORMS);
    expect(outcome.structured.stop.id).toBe("test:dresden");
  });
});

test("a tool that takes no cursor gives none", async () => {
  const { ask } = dispatcherOver({ findPlaces: async () => reply({ places: [], cursor: "dc_1" }) });
  expect(JSON.stringify(await ask("find_places", { query: "Aheim" }))).not.toContain("dc_1");
});
