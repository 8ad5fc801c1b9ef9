// Preloaded into a server whose memory is measured. It answers each message with its use after a full collection.
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  process.on("message", () => {
    globalThis.gc();
    process.send(process.memoryUsage());
  });
}
