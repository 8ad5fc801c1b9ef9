import { expect, onTestFinished, test, vi } from "vitest";
import { scriptedSource, travelOver } from "../../travel/testing/scripted-source.ts";
import { dispatcherOver } from "../testing/dispatcher.ts";
import { elicitWith, Unanswered } from "./answers.ts";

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
  onTestFinished(() => vi.useRealTimers());
  const { dispatcher } = dispatcherOver(travelOver(scriptedSource()));
  const options = { signal: new AbortController().signal };
  const { key, elicitation } = await dispatcher.callAsking("get_departures", {}, options, {}, FORMS);
  expect(elicitation.kind).toBe("text");
  vi.advanceTimersByTime(60_000);
  const outcome = await dispatcher.callAsking("get_departures", {}, options, { [key]: " Dresden " }, FORMS);
  expect(outcome.structured.stop.id).toBe("test:dresden");
});
