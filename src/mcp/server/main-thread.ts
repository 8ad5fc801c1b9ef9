import { type Caller, timeLedger } from "../../lib/fair-share.ts";

const ledger = timeLedger();
const waiting: { caller: Caller; start(): void }[] = [];
let isTaken = false;

/**
 * Lets one call begin in each turn of the event loop, and first that of the caller who has taken least. Begun together,
 * a batch of boards would run to its end before another request was even read.
 */
export function turnOnMainThread(caller: Caller): Promise<void> {
  return new Promise((start) => {
    waiting.push({ caller, start });
    if (!isTaken) startNext();
  });
}

function startNext(): void {
  const next = ledger.next(waiting);
  isTaken = next !== undefined;
  if (!next) return;
  const started = performance.now();
  next.start();
  setImmediate(() => {
    if (waiting.length > 0) ledger.charge(next.caller, performance.now() - started);
    startNext();
  });
}
