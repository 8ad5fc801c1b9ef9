import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const json = { "content-type": "application/json" };

/** The ways in which any service fails. Each gets the reply that would have been sent. */
export const FAULTS = {
  hang: () => {},
  reset: (response) => response.destroy(),
  forbidden: (response) =>
    response.writeHead(403, { "content-type": "text/html" }).end("<html><h1>Forbidden</h1></html>"),
  throttled: (response) => response.writeHead(429, { "retry-after": "40" }).end("Too Many Requests"),
  broken: (response) => response.writeHead(502, { "content-type": "text/html" }).end("<html>Bad Gateway</html>"),
  errorPage: (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>Maintenance</html>"),
  empty: (response) => response.writeHead(200, json).end(),
  cutOff: (response, { body }) => response.writeHead(200, json).end(body.slice(0, body.length / 2)),
  oddShape: (response) => response.writeHead(200, json).end('{"hello":"world"}'),
  oversized: (response) => response.writeHead(200, json).end(Buffer.alloc(40 * 2 ** 20, " ")),
};

/**
 * A fake service on a free loopback port.
 * `answer({ method, path, query, headers, text })` gives `{ status, headers, body }`; a body that is no string or
 * buffer is sent as JSON. `fail(name, when)` applies one of FAULTS to the requests that `when` picks, until `heal()`.
 * `alter(change)` sends `change({ status, headers, body }, request)` in place of each reply whose body is text.
 */
export async function startFake(answer) {
  const requests = [];
  let fault = null;
  let change = (reply, _request) => reply;
  const server = createServer(async (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url, "http://fake");
    const text = (await buffer(incoming)).toString();
    const request = { method: incoming.method, path: pathname, query: searchParams, headers: incoming.headers, text };
    requests.push(request);
    const { status = 200, headers, body = "" } = await answer(request);
    const isRaw = typeof body === "string" || Buffer.isBuffer(body);
    const made = { status, headers: { ...(isRaw ? {} : json), ...headers }, body: isRaw ? body : JSON.stringify(body) };
    const reply = Buffer.isBuffer(body) ? made : change(made, request);
    if (fault?.when(request)) FAULTS[fault.name](response, reply);
    else response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    fail(name, when = (_request) => true) {
      fault = { name, when };
    },
    alter(how) {
      change = how;
    },
    heal() {
      fault = null;
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
