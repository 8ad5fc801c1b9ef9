import { expect, test } from "vitest";
import { inWords } from "../../../mcp/testing/in-words.ts";
import { attempt, Id } from "./api.ts";
import { search } from "./search.ts";

const answering = (status, body) => ({ send: async ({ read }) => read({ status, text: () => JSON.stringify(body) }) });

const station = (code) => ({ code, label: code, timezone: "Europe/Paris" });
const place = (code) => ({ id: `rail-europe:${code}`, kind: "stop", zone: "Europe/Paris" });
const bound = (from, to) => ({ from: place(from), to: place(to), time: 0 });
const party = [{ age: 30, cards: [] }];

const segment = (from, to, departure, arrival) => ({
  id: from + to,
  origin: station(from),
  destination: station(to),
  departure: `2027-02-10T${departure}:00`,
  arrival: `2027-02-10T${arrival}:00`,
});

const offer = (id, solution, value, more = {}) => ({
  id,
  location: id,
  legSolution: solution.id,
  prices: { selling: { sellingPrice: { amount: { value, currency: "EUR" } } } },
  comfortCategory: { code: "STANDARD" },
  fareOffers: [{ fares: [{ productCode: "P", segments: solution.segments.map(({ id }) => id) }] }],
  ...more,
});

test.each([
  [70, ["both", "free"], 7000],
  [90, ["out", "back"], 8000],
])("pairs a free way back only with a price for both ways, here %d", async (both, locations, minor) => {
  const out = { id: "out", segments: [segment("A", "B", "08:00", "09:00")] };
  const back = { id: "back", segments: [segment("B", "A", "18:00", "19:00")] };
  const offers = [
    offer("out", out, 40),
    offer("both", out, both, { globalRoundTripPrice: true }),
    offer("back", back, 40),
    offer("free", back, 0),
  ];
  const api = answering(201, { id: "s", legs: [{ solutions: [out] }, { solutions: [back] }], offers });
  const { value } = await search(api, { bounds: [bound("A", "B"), bound("B", "A")], party }, {});
  expect(value).toMatchObject([{ token: { locations }, fare: { minor } }]);
});

test("passes on the warning that a change is too short", async () => {
  const solution = {
    id: "tight",
    segments: [segment("A", "B", "08:00", "09:00"), segment("B", "C", "09:04", "10:00")],
    segmentConnections: [{ nextSegmentId: "BC", warning: { code: "era-offers-connection-too-short" } }],
  };
  const api = answering(201, { id: "s", legs: [{ solutions: [solution] }], offers: [offer("o", solution, 40)] });
  const { notes } = await search(api, { bounds: [bound("A", "C")], party }, {});
  expect(inWords(notes)).toContain('Rail Europe warns that the change to the 09:04 from "B" is too short.');
});

test("does not take an error with a technical cause for a refusal", async () => {
  const causedBy = (type) =>
    attempt(answering(400, { code: "era-x", causes: [{ code: "era-y", type }] }), { method: "POST", path: "" }, Id, {});
  expect(await causedBy("functional")).toBe("declined");
  await expect(causedBy("technical")).rejects.toThrow();
});
