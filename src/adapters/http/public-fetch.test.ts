import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { fetchWhere, isPublicAddress, publicFetch } from "./public-fetch.ts";
import { serve } from "./testing/loopback.ts";

const GET = { method: "GET", headers: {}, signal: new AbortController().signal };
const byName = (url) => url.replace("127.0.0.1", "localhost");

test.each([
  ...["0.0.0.0", "10.1.2.3", "100.100.100.200", "127.0.0.1", "169.254.169.254", "172.31.0.1", "192.168.0.1"],
  ...["168.63.129.16", "198.18.0.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fe80::1%eth0"],
  ...["fd00:ec2::254", "fec0::1", "::ffff:10.0.0.1", "::a00:1", "64:ff9b::a00:1", "2002:a00:1::", "localhost", "1", ""],
])("%j is no public address", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(["8.8.8.8", "172.32.0.1", "2a00:1450::1", "::ffff:8.8.8.8", "64:ff9b::808:808"])("%s is one", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test("loopback is not reached, however it is spelt", async () => {
  const listener = vi.fn((_request, response) => response.end());
  const url = await serve(listener);
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
    await expect(publicFetch(url.replace("127.0.0.1", host), GET)).rejects.toThrow("not a public address");
  expect(listener).not.toHaveBeenCalled();
});

test("a name is judged at each connection", async () => {
  const url = byName(await serve((_request, response) => response.end("ticket")));
  const allows = vi.fn(() => true);
  const send = fetchWhere(allows);
  expect(await (await send(url, GET)).text()).toBe("ticket");
  expect(allows.mock.calls.map(([address]) => address)).toContain("127.0.0.1");
  allows.mockReturnValue(false);
  await expect(send(url, GET)).rejects.toThrow("not a public address");
});

test("a redirect is handed back, a compressed file unpacked, and a silent host given up on", async () => {
  const caller = new AbortController();
  const url = await serve(({ url }, response) => {
    if (url === "/away") response.writeHead(302, { location: "/packed" }).end();
    else if (url === "/packed") response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("ticket"));
    else response.writeHead(200).write("half");
  });
  const send = fetchWhere(() => true);
  const { status, headers } = await send(`${url}/away`, GET);
  expect([status, headers.get("location")]).toEqual([302, "/packed"]);
  expect(await (await send(`${url}/packed`, GET)).text()).toBe("ticket");
  const reading = (await send(url, { ...GET, signal: caller.signal })).text();
  caller.abort();
  await expect(reading).rejects.toThrow("aborted");
});
