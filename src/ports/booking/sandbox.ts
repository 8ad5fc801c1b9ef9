import { quoted } from "../../lib/text.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { RequestContext } from "../context.ts";

const SELLER_STEPS = [
  "offers",
  "hold",
  "release",
  "confirm",
  "find_sale",
  "tickets",
  "quote_refund",
  "refund_tickets",
  "find_refund",
] as const;
const GATEWAY_STEPS = ["begin", "read", "close", "capture", "void", "refund_payment"] as const;
const STEPS = [...SELLER_STEPS, ...GATEWAY_STEPS];
export type FaultStep = (typeof STEPS)[number];

const HOLD_VERDICTS = ["sold_out", "dearer", "bad_details"] as const;
export type Verdict = "refuse" | (typeof HOLD_VERDICTS)[number];

/** Called around each step of a sandbox provider. It may throw or hang at either moment, or give a verdict before. */
export type Faults = (step: FaultStep, moment: "before" | "after") => Promise<Verdict | undefined>;

/** The sandbox's own books, apart from our orders as a real provider's are. Values are plain data. */
export interface Ledger {
  read<T>(key: string): Promise<T | undefined>;
  /** Replaces an entry by what `change` makes of it, in one step among all processes, and returns that. */
  update<T>(key: string, change: (entry: T | undefined) => T): Promise<T>;
  entries<T>(prefix: string): Promise<T[]>;
}

/** Runs a step as a remote service would: a caller that gives up hears no more, but its request may still arrive. */
export function faultyStep<T>(
  faults: Faults | undefined,
  step: FaultStep,
  { signal }: RequestContext,
  effect: (verdict: Verdict | undefined) => Promise<T>,
): Promise<T> {
  const run = async () => {
    const result = await effect(await faults?.(step, "before"));
    await faults?.(step, "after");
    return result;
  };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const giveUp = () => reject(signal.reason);
    signal.addEventListener("abort", giveUp, { once: true });
    run()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", giveUp));
  });
}

/** Reads a list such as `confirm:after:hang,hold:dearer`. Each fault strikes every time that its step runs. */
export function faultsFrom(text: string | undefined): Faults {
  const items = (text ?? "").split(",").filter((item) => item.trim());
  const rules = items.map(ruleFrom);
  return async (step, moment) => {
    const fault = rules.find((rule) => rule.step === step && rule.moment === moment)?.fault;
    if (fault === "error") {
      throw new WordedError("SERVICE_UNAVAILABLE", `The sandbox was told to fail ${moment} ${step}. Try again later.`);
    }
    if (fault !== "hang") return fault;
    process.stderr.write(`sandbox hangs at ${step}:${moment}\n`);
    return new Promise(() => {});
  };
}

function ruleFrom(item: string) {
  const parts = item.split(":").map((part) => part.trim().toLowerCase());
  const [name, moment, what] = parts.length === 2 ? [parts[0], "before", parts[1]] : parts;
  const wrong = (advice: string) =>
    new WordedError("INVALID_INPUT", `${quoted(item, 60)} is not a sandbox fault. ${advice}.`);
  if (parts.length > 3 || (moment !== "before" && moment !== "after")) {
    throw wrong("Write STEP:FAULT, STEP:before:FAULT or STEP:after:FAULT");
  }
  const step = STEPS.find((known) => known === name);
  if (!step) throw wrong(`The steps are ${STEPS.join(", ")}`);
  const verdicts: Verdict[] = moment === "after" ? [] : ["refuse", ...(step === "hold" ? HOLD_VERDICTS : [])];
  const allowed = ["error" as const, "hang" as const, ...verdicts];
  const fault = allowed.find((known) => known === what);
  if (!fault) throw wrong(`The faults ${moment} ${step} are ${allowed.join(", ")}`);
  return { step, moment, fault };
}
