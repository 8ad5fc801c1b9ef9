import { MINUTE, minutesFrom } from "./formats.ts";
import { type Arguments, callTool, canCallTools, everyFewSeconds, type Host, reasonOf } from "./host.ts";
import type { BoardReply } from "./replies.ts";

const INTERVAL = MINUTE;
/** Older than this, a countdown would mislead. */
const FRESH_FOR = 1.5 * MINUTE;
/** A chat may be left open all night. The button starts the count again. */
const MAX_UNASKED = 30;

export interface LiveBoard {
  reply: BoardReply;
  isFresh: boolean;
  isBusy: boolean;
  isPaused: boolean;
  /** Why the last refresh failed. */
  failure?: string;
  /** Absent where the host cannot ask again. */
  refresh?(): void;
}

/** Keeps a board up to date while it is in sight. */
export function keepFresh(first: BoardReply, host: Host): LiveBoard {
  // A chat that is opened again brings back its old replies.
  let received = Math.min(Date.now(), Date.parse(first.now));
  let tried = received;
  let unasked = 0;
  const isFresh = () => Date.now() - received < FRESH_FOR;
  const question = host.args && canCallTools(host) && sameQuestion(host.args, first);
  const board: LiveBoard = { reply: first, isFresh: isFresh(), isBusy: false, isPaused: false };

  function update(change: Partial<LiveBoard>): void {
    Object.assign(board, { isFresh: isFresh(), isPaused: unasked >= MAX_UNASKED }, change);
    host.redraw();
  }

  async function ask(args: Arguments): Promise<void> {
    tried = Date.now();
    update({ isBusy: true });
    try {
      const reply = await callTool<BoardReply>(host, "get_departures", args);
      received = Date.now();
      update({ isBusy: false, reply, failure: undefined });
    } catch (error) {
      update({ isBusy: false, failure: reasonOf(error) });
    }
  }

  let isInSight = false;
  function tick(): void {
    if (board.isFresh !== isFresh()) update({});
    const isDue = Date.now() - tried >= INTERVAL && !board.isBusy && !board.isPaused;
    if (!question || !isDue || !isInSight || document.hidden) return;
    unasked++;
    void ask(question);
  }

  const sight = new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting === true;
    tick();
  });
  sight.observe(document.body);
  host.signal.addEventListener("abort", () => sight.disconnect());
  everyFewSeconds(host, tick);

  if (question) {
    board.refresh = () => {
      unasked = 0;
      void ask(question);
    };
  }
  return board;
}

/** Words such as "here" or "in 20 min" would mean something else each time, so what they meant is asked for. */
function sameQuestion(args: Arguments, { stop, time, now }: BoardReply): Arguments {
  if (args.cursor) return args;
  const isForNow = /^(now)?$/i.test(String(args.time ?? "").trim()) && Math.abs(minutesFrom(time, now)) < 2;
  return { ...args, stop: stop.id, ...(!isForNow && { time }) };
}
