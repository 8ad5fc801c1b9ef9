import * as z from "zod/v4";
import { Connection, Journey, Money, verdict } from "../../shapes/schemas.ts";

const text = z.string();

const Alternative = Journey.extend({
  estimated_arrival: text.optional().describe("With the reported delay, which the legs' times leave out"),
  connections: z.array(Connection).optional().describe("With the reported delay"),
});

const Claim = z.object({
  scheme: z.string().describe("eu, swiss or pass"),
  rule: text,
  delay_minutes: z.number().describe("At the final destination"),
  percent: z.number().optional().describe("The legal minimum; a carrier may pay more"),
  amount: Money.optional(),
  notes: z.array(text),
});

export const Check = z.object({
  verdict,
  basis: text.describe("Such as live, reported, timetable"),
  delay_minutes: z.number().optional().describe("Of the current ride; after the journey, of its arrival"),
  estimated_arrival: text.optional().describe("At the destination, by the best alternative if the journey is broken"),
  connections: z.array(Connection),
  journey: Journey,
  alternatives: z.array(Alternative),
  claim: Claim.optional(),
});

export type Check = z.output<typeof Check>;
