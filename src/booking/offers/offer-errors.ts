import { PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";

export const offerExpired = (why: Notice) =>
  new PerronError("OFFER_EXPIRED", why, { notes: [{ code: "ask_for_offers" }] });

export const offerNotFound = (id: string) => new PerronError("OFFER_NOT_FOUND", { code: "offer_unknown", id });
