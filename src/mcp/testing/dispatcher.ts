import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, vi } from "vitest";
import { perronProfile } from "../profiles/perron.ts";
import { createToolDispatcher } from "../server/dispatcher.ts";

const ajv = new Ajv2020();

/** A dispatcher over the given use cases. `ask` also holds each reply against the tool's published output schema. */
export function dispatcherOver(travel, { demo = false, bookingService } = {}) {
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const profile = perronProfile({ sells: bookingService !== undefined });
  const useCases = { travel: async () => travel, bookingService: async () => bookingService };
  const dispatcher = createToolDispatcher({ tools: profile.tools, useCases, log, demo });
  async function ask(name, args = {}, signal = new AbortController().signal) {
    const outcome = await dispatcher.call(name, args, { signal });
    if (outcome.ok) {
      const { outputSchema } = dispatcher.listing.find((tool) => tool.name === name);
      expect(ajv.validate(outputSchema, outcome.structured), ajv.errorsText()).toBe(true);
    }
    return outcome;
  }
  return { profile, dispatcher, log, ask };
}

export function answered(name, reply, args = {}) {
  const answer = async () => reply;
  return dispatcherOver({ findPlaces: answer, plan: answer, board: answer, trip: answer }).ask(name, args);
}
