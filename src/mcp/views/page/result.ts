import type { CallToolResult } from "@modelcontextprotocol/server";
import { say } from "../../../i18n/offer.ts";
import { type ToldFailure, tell, tellFailure } from "../../../i18n/tell.ts";
import type { Notice } from "../../../model/notice.ts";
import type { Offer } from "../../shapes/booking-schemas.ts";
import { notesIn, type ViewMeta } from "../meta.ts";
import { wording } from "./language.ts";

/* Reads a tool's result. Its English is for the model, so the reader is told what that was worded from. */

const noticesOf = new WeakMap<string[], Notice[] | undefined>();
let fareNames: ViewMeta["perron/fare-names"];

class ToolFailure extends Error {
  readonly told: ToldFailure;

  constructor(told: ToldFailure) {
    super(told.code);
    this.told = told;
  }
}

type Meta = ViewMeta & { "perron/error"?: Omit<ToldFailure, "notices"> };

export function replyIn<Reply>({ isError, structuredContent, _meta }: CallToolResult): Reply {
  const meta = (_meta ?? {}) as Meta;
  if (isError || !structuredContent) {
    const { code, retryable } = meta["perron/error"] ?? UNEXPLAINED;
    throw new ToolFailure({ code, retryable, notices: meta["perron/error-notices"] ?? [] });
  }
  for (const [path, notes] of notesIn<string>(structuredContent)) noticesOf.set(notes, meta["perron/notices"]?.[path]);
  fareNames = { ...fareNames, ...meta["perron/fare-names"] };
  return structuredContent as Reply;
}

/** Such as a host that did not pass the call on. */
const UNEXPLAINED = { code: "SERVICE_UNAVAILABLE", retryable: true, notices: [] } as const;

/** A function, since the language may change while the failure is shown. */
export type Reason = () => string;

export const reasonOf =
  (error: unknown): Reason =>
  () =>
    tellFailure(error instanceof ToolFailure ? error.told : UNEXPLAINED, wording);

/** Where a host has dropped `_meta`, a warning in English is better than none. */
export function notesTold(notes: string[]): { text: string; lang?: string }[] {
  const notices = noticesOf.get(notes);
  if (!notices) return notes.map((text) => ({ text, lang: "en" }));
  return [...new Set(notices.flatMap((notice) => tell(notice, wording) ?? []))].map((text) => ({ text }));
}

export const fareNameOf = ({ id, fare_name }: Offer): string => say(fareNames?.[id] ?? fare_name, wording).join(" ");
