import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, vi } from "vitest";
import { perronProfile } from "../profiles/perron.ts";
import { createToolbox } from "../server/toolbox.ts";

const ajv = new Ajv2020();

/** A toolbox over the given use cases. `ask` also holds each reply against the tool's published output schema. */
export function toolboxOver(travel, { demo = false, bookingService } = {}) {
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const profile = perronProfile({ sells: bookingService !== undefined });
  const useCases = { travel: async () => travel, bookingService: async () => bookingService };
  const toolbox = createToolbox({ tools: profile.tools, useCases, log, demo });
  async function ask(name, args = {}, signal = new AbortController().signal) {
    const outcome = await toolbox.call(name, args, { signal });
    if (outcome.ok) {
      const { outputSchema } = toolbox.listing.find((tool) => tool.name === name);
      expect(ajv.validate(outputSchema, outcome.structured), ajv.errorsText()).toBe(true);
    }
    return outcome;
  }
  return { profile, toolbox, log, ask };
}

export function answered(name, reply, args = {}) {
  const answer = async () => reply;
  return toolboxOver({ findPlaces: answer, plan: answer, board: answer, trip: answer }).ask(name, args);
}
