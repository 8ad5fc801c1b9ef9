import { createHash, randomBytes, randomInt, timingSafeEqual } from "node:crypto";

/** Crockford's base 32, which has no letters that pass for digits. Sixteen of them are 80 bits. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export const randomCode = (length: number): string =>
  Array.from({ length }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");

/** A code as the number that its characters spell, and back. */
export const numberOfCode = (code: string): bigint =>
  [...code.toUpperCase()].reduce((number, digit) => number * 32n + BigInt(ALPHABET.indexOf(digit)), 0n);

export const codeOfNumber = (number: bigint, length: number): string =>
  [...number.toString(32).padStart(length, "0")].map((digit) => ALPHABET.charAt(Number.parseInt(digit, 32))).join("");

export const newReference = (): string => `PN-${randomCode(16)}`;

/** A reference as someone may have typed or read it out, also with eurotrain's `ET-`. Undefined if it cannot be one. */
export function tidyReference(text: string): string | undefined {
  const code = text
    .toUpperCase()
    .replace(/[\s"'`-]/g, "")
    .replace(/^(?:PN|ET)(?=.{16}$)/, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  return /^[0-9A-Z]{16}$/.test(code) ? `PN-${code}` : undefined;
}

/** For links and cookies. */
export const newSecret = (): string => randomBytes(24).toString("base64url");

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** In constant time. An absent secret matches nothing. */
export const sameSecret = (a: string | undefined, b: string | undefined): boolean =>
  Boolean(a && b && timingSafeEqual(digest(a), digest(b)));

/** A UUID that is the same for the same parts, as idempotency keys must be. */
export function keyOf(...parts: string[]): string {
  const hex = digest(parts.join("\n")).toString("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** Stands for an order in file names and calendars, which must not give its reference away. */
export const fingerprintOf = ({ reference }: { reference: string }): string => digest(reference).toString("hex", 0, 8);
