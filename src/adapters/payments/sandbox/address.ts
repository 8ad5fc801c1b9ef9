import { accountsOf, digest } from "./books.ts";

/** What a page's address carries, so that the ledger need not. */
export interface Address {
  secret: string;
  reference: string;
  /** A path on our own origin. */
  back: string;
}

/** Stands in for our origin, which over stdio changes with each start. */
const ANY_ORIGIN = "http://localhost";

export function pathOf(url: string): string {
  const { pathname, search } = new URL(url, ANY_ORIGIN);
  // Two leading slashes would name another host.
  return pathname.replace(/^\/+/, "/") + search;
}

export const pageOf = ({ secret, reference, back }: Address): string =>
  `/payments/sandbox/${secret}?${new URLSearchParams({ order: reference, back })}`;

export function addressOf(url: string): Address {
  const { pathname, searchParams } = new URL(url, ANY_ORIGIN);
  return {
    secret: pathname.slice(pathname.lastIndexOf("/") + 1),
    reference: searchParams.get("order") ?? "",
    back: searchParams.get("back") ?? "",
  };
}

/** Every part goes into the ledger's key, so an address that was altered finds no payment. */
export const entryOf = ({ secret, reference, back }: Address): string => accountsOf(reference) + digest(secret, back);
