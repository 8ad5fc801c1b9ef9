import fc from "fast-check";
import { expect, test } from "vitest";
import { addressReader, isLoopbackAddress } from "./address.ts";

const read = addressReader([
  { address: "10.0.0.0", prefix: 8 },
  { address: "fd00::", prefix: 8 },
]);

test.each([
  ["192.0.2.1", null, "192.0.2.1"],
  ["192.0.2.1", "198.51.100.7", "192.0.2.1"],
  ["::ffff:192.0.2.1", null, "192.0.2.1"],
  ["10.0.0.1", null, "10.0.0.1"],
  ["::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1"],
  ["10.0.0.1", "198.51.100.7, 192.0.2.1", "192.0.2.1"],
  ["10.0.0.1", "198.51.100.7,192.0.2.1:4711, 10.9.9.9", "192.0.2.1"],
  ["10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"],
  ["fd00::1", "[2001:DB8:0:7::1]:4711", "2001:db8:0:7::/64"],
  ["2001:0db8:0000:0007:aaaa:bbbb:cccc:dddd", null, "2001:db8:0:7::/64"],
  ["2001:db8::7:1", null, "2001:db8::/64"],
  ["fe80::1%eth0", null, "fe80::/64"],
  ["fe80::1%br-lan.7", null, "fe80::/64"],
  ["::ffff:c000:201", null, "192.0.2.1"],
  ["10.0.0.1", "4711", "10.0.0.1"],
  ["", "192.0.2.1", "unknown"],
])("a request from %j, forwarded for %j, counts against %s", (peer, forwardedFor, address) => {
  expect(read(peer, forwardedFor)).toBe(address);
});

test("reads every spelling of an IPv6 address", () => {
  fc.assert(fc.property(fc.ipV6(), (address) => void expect(read("10.0.0.1", address)).toMatch(/::\/64$|^[\d.]+$/)));
});

test("knows loopback in either family", () => {
  const loopback = ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"];
  const others = ["192.0.2.1", "::ffff:192.0.2.1", "::11", "fe80::1%eth0", "2130706433", ""];
  expect([...loopback, ...others].filter(isLoopbackAddress)).toEqual(loopback);
});
