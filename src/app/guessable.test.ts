import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { isGuessable } from "./guessable.ts";

test.each([
  "8e4b1f7a03d9c6528b7e0a4f1d63c9e",
  "k".repeat(64),
  "8e4b1f7a03".repeat(5),
  "0123456789abcdef0123456789ABCDEF",
  "abcdefghijklmnopqrstuvwxyz0123456789",
  "zyxwvutsrqponmlkjihgfedcba9876543210",
  "qwertyuiopasdfghjklzxcvbnm1234567890",
  "a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6",
  "00112233445566778899aabbccddeeff",
  "00000000-0000-0000-0000-000000000001",
  "change-me-to-a-long-random-secret-key",
  "your-super-secret-api-key-goes-here-123",
])("%s can be guessed", (key) => {
  expect(isGuessable(key)).toBe(true);
});

test.each([
  ["32 hex digits", (hash) => hash.digest("hex").slice(0, 32)],
  ["base64", (hash) => hash.digest("base64")],
  ["a UUID", (hash) => hash.digest("hex").replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5")],
  ["a word before hex digits", (hash) => `secret_${hash.digest("hex").slice(0, 32)}`],
])("random keys pass as %s", (_, keyOf) => {
  const keys = Array.from({ length: 1000 }, (_, seed) => keyOf(createHash("sha256").update(`${seed}`)));
  expect(keys.filter(isGuessable)).toEqual([]);
});
