import { afterAll, vi } from "vitest";

// The next file runs in the same worker, and must not inherit a stopped clock or a spy.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
