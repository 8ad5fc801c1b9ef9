import type { PromptArgument } from "@modelcontextprotocol/server";

export interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: (PromptArgument & { isPlace?: boolean })[];
  /** The user's request. Their arguments follow it, each named and quoted. */
  request: string;
}

export const place = (name: string, description: string) => ({ name, description, isPlace: true });

/** Two profiles have this prompt, and either's may stand in for the other's. */
export const planJourneyWith = (tool: string): Prompt => ({
  name: "plan-journey",
  title: "Plan a journey",
  description: "The best ways from one place to another by public transport.",
  arguments: [
    { ...place("from", "Where you start"), required: true },
    { ...place("to", "Where you are going"), required: true },
    { name: "time", description: "When you leave, such as 8:30 or tomorrow 18:00. Default: now" },
  ],
  request:
    `Plan my journey with ${tool}. Tell me the best option first, with its times, lines, platforms and changes, ` +
    "then the others briefly. Say where there is no live data, and pass on any notes.",
});

const TRAVEL_PROMPTS: Prompt[] = [
  planJourneyWith("plan_journey"),
  {
    name: "departure-board",
    title: "Departure board",
    description: "What leaves a stop next.",
    arguments: [
      { ...place("stop", "A stop or station"), required: true },
      { name: "line", description: "Only this line or train" },
      place("towards", "Only what goes to this stop"),
    ],
    request:
      "Show me the next departures with get_departures, as a table of time, line, direction and platform. " +
      "Point out delays, cancellations, changed platforms and alerts, and say where there is no live data.",
  },
  {
    name: "follow-journey",
    title: "Follow a journey",
    description: "Whether you will still make it, and what to do if not.",
    arguments: [
      { name: "journey_id", description: "From plan_journey. Default: the journey last spoken of" },
      place("from", "Where the journey starts, if it has no id"),
      place("to", "Where it ends"),
      { name: "time", description: "When it leaves or left" },
    ],
    request:
      "Will I still make it? Check my journey with check_journey. Without a journey_id, take the journey that we last " +
      "spoke of, or find it with plan_journey or ask me for its lines, and make sure that it is the one I am taking. " +
      "Give me the verdict first, then the margin at each change, and the best alternative if one is at risk. " +
      "If you can, subscribe to perron://journey/{id} and tell me when something changes.",
  },
];

const PAYMENT_SAFETY: Prompt = {
  name: "payment-safety-reminder",
  title: "Payment safety reminder",
  description: "The rules for buying and cancelling tickets on my behalf.",
  arguments: [],
  request:
    "When you help me with tickets, keep to these rules. Never ask me for names, contacts, documents or card details, " +
    "and pass none to a tool: I enter them on the checkout page. Before start_checkout, tell me the journey, the total " +
    "and the refund terms, and let me choose. Give me the checkout link, and never fill it in or pay for me. " +
    "Call a journey booked only when get_booking says confirmed; if it says processing or needs_attention, do not buy " +
    "again. Before cancel_booking, tell me what I would get back, and leave the confirmation to me. " +
    "Tell me whenever an offer or a booking is only a test.",
};

export const promptsFor = (sells: boolean): Prompt[] => (sells ? [...TRAVEL_PROMPTS, PAYMENT_SAFETY] : TRAVEL_PROMPTS);
