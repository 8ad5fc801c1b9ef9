import { parentPort, workerData } from "node:worker_threads";
import { Router } from "../../timetable/router/router.ts";
import type { Outcome, Task, ThreadData } from "./messages.ts";

// The program of a search thread, which is bundled by itself.

const STOPPED = Symbol("stopped");
const { stop }: ThreadData = workerData;
const routers: Router[] = [];

function checkpoint(): void {
  if (Atomics.load(stop, 0) !== 0) throw STOPPED;
}

function carryOut(task: Task): Outcome {
  if (task.network) routers[task.router] = new Router(task.network, checkpoint);
  const router = routers[task.router]!;
  for (const [feed, overlay] of task.changedOverlays) router.setOverlay(feed, overlay);
  try {
    return { found: Reflect.apply(router[task.method], router, task.args) };
  } catch (error) {
    if (error === STOPPED) return {};
    // A bug may have left the router's scratch memory in disorder, so it ends the thread.
    throw error;
  }
}

parentPort!.on("message", (task: Task) => parentPort!.postMessage(carryOut(task)));
