import { expect, test, vi } from "vitest";
import { MAX_STREAMS, streamCounter } from "./streams.ts";

const endless = async () => new Response(new ReadableStream());
const staying = () => new AbortController().signal;

test("a full server refuses one more stream, until one is no longer read", async () => {
  const count = streamCounter();
  const open = await Promise.all(Array.from({ length: MAX_STREAMS }, (_, at) => count(`${at}`, staying(), endless)));
  await expect(count("late", staying(), endless)).rejects.toMatchObject({ status: 503 });
  await open[0].body.cancel();
  await expect.poll(() => count("late", staying(), endless)).toBeInstanceOf(Response);
});

test("a stream that never began holds no place", async () => {
  const count = streamCounter(1);
  await count("one", AbortSignal.abort(), endless);
  await expect(count("one", staying(), () => Promise.reject(new Error("broken")))).rejects.toThrow("broken");
  await count("one", staying(), endless);
  await expect(count("one", staying(), endless)).rejects.toMatchObject({ status: 429 });
});

test("at the cap, the oldest stream of the caller with the most ends for another's", async () => {
  const count = streamCounter();
  const cancel = vi.fn();
  await count("quiet", staying(), endless);
  const oldest = await count("greedy", staying(), async () => new Response(new ReadableStream({ cancel })));
  await Promise.all(Array.from({ length: MAX_STREAMS - 2 }, () => count("greedy", staying(), endless)));
  await expect(count("greedy", staying(), endless)).rejects.toMatchObject({ status: 503 });
  await count("quiet", staying(), endless);
  expect(await oldest.text()).toBe("");
  await expect.poll(() => cancel).toHaveBeenCalled();
});
