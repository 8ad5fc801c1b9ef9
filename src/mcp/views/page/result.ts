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

/** Of the reader's language, unless it says otherwise. */
export interface Passage {
  text: string;
  lang?: string;
}

/** A function, since the language may change while the failure is shown. */
export type Reason = () => Passage;

class ToolFailure extends Error {
  readonly reason: Reason;

  constructor(reason: Reason) {
    super("The tool failed.");
    this.reason = reason;
  }
}

const toldAs =
  (failure: ToldFailure): Reason =>
  () => ({ text: tellFailure(failure, wording) });

/** Where a host has dropped `_meta`, a warning in English is better than none. */
const inEnglish = (text: string): Passage => ({ text, lang: "en" });

type Meta = ViewMeta & { "perron/error"?: Omit<ToldFailure, "notices"> };

export function replyIn<Reply>({ isError, content, structuredContent, _meta }: CallToolResult): Reply {
  const meta = (_meta ?? {}) as Meta;
  if (isError || !structuredContent) {
    const { "perron/error": error, "perron/error-notices": notices } = meta;
    const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    throw new ToolFailure(error && notices ? toldAs({ ...error, notices }) : () => inEnglish(text));
  }
  for (const [path, notes] of notesIn<string>(structuredContent)) noticesOf.set(notes, meta["perron/notices"]?.[path]);
  fareNames = { ...fareNames, ...meta["perron/fare-names"] };
  return structuredContent as Reply;
}

/** Any other error is the host's, which did not pass the call on. */
export const reasonOf = (error: unknown): Reason =>
  error instanceof ToolFailure ? error.reason : toldAs({ code: "SERVICE_UNAVAILABLE", retryable: true, notices: [] });

export function notesTold(notes: string[]): Passage[] {
  const notices = noticesOf.get(notes);
  if (!notices) return notes.map(inEnglish);
  return [...new Set(notices.flatMap((notice) => tell(notice, wording) ?? []))].map((text) => ({ text }));
}

export const fareNameOf = ({ id, fare_name }: Offer): string => say(fareNames?.[id] ?? fare_name, wording).join(" ");
