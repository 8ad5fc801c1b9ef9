import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";

/**
 * A load balancer on loopback that takes its `ports` in turn, request by request. Like a real one, it passes over a
 * port that refuses the connection, and answers 502 for one that breaks off. `served` lists what went where.
 */
export async function startProxy() {
  const ports: number[] = [];
  const served: { index: number; method: string; path: string; body: string }[] = [];
  let turn = 0;

  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    function tryPort(index: number, triesLeft: number) {
      const upstream = forward({ host: "127.0.0.1", port: ports[index], method, path, headers, agent: false });
      response.once("close", () => upstream.destroy());
      upstream.on("response", (answer) => {
        served.push({ index, method, path, body: body.toString() });
        response.writeHead(answer.statusCode, answer.headers).flushHeaders();
        pipeline(answer, response, () => {});
      });
      upstream.on("error", ({ code }) => {
        if (code === "ECONNREFUSED" && triesLeft > 0) tryPort((index + 1) % ports.length, triesLeft - 1);
        else if (response.headersSent) response.destroy();
        else response.writeHead(502).end();
      });
      upstream.end(body);
    }
    tryPort(turn++ % ports.length, ports.length - 1);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    ports,
    served,
    /** Sends the next request to this one. */
    turnTo(index: number) {
      turn = index;
    },
    close() {
      server.close().closeAllConnections();
    },
  };
}
