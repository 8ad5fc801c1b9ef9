import { createHash, randomBytes } from "node:crypto";
import { codeOfNumber, numberOfCode } from "../../../booking/orders/secrets.ts";

const OFFER_PREFIX = "o_";
const OFFER_CODE_LENGTH = 12;

export const MAX_TRACE_LENGTH = 100;

export const newSearchId = (): string => `search_${randomBytes(8).toString("hex")}`;

/*
 * An `offer_ref` is our offer's id, masked by its search's. So nothing is stored and any instance can read it, while
 * with another `search_id` it reads as an offer that does not exist.
 */

export function offerRefOf(offerId: string, searchId: string): string {
  const masked = numberOfCode(offerId.slice(OFFER_PREFIX.length)) ^ numberIn(searchId);
  return `offer_${masked.toString(16).padStart(16, "0")}`;
}

export const offerIdOf = (offerRef: string, searchId: string): string =>
  OFFER_PREFIX + codeOfNumber(numberIn(offerRef) ^ numberIn(searchId), OFFER_CODE_LENGTH).toLowerCase();

const numberIn = (id: string): bigint => BigInt(`0x${id.slice(id.indexOf("_") + 1)}`);

export const bookingReferenceOf = (reference: string): string => reference.replace(/^PN-/, "ET-");

/** Only a name, the same for the same checkout. Nothing takes it, and the reference cannot be had from it. */
export const sessionTokenOf = (reference: string): string =>
  `sess_${createHash("sha256").update(`session ${reference}`).digest("hex").slice(0, 32)}`;
