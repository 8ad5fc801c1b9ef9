import { outsideTrace } from "./trace.ts";

/**
 * Loads on the first call and shares the result, so a worker that it starts is no part of that call's trace.
 * A failure is not kept, so the next call tries again.
 */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= outsideTrace(load).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
