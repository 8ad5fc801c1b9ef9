import type * as z from "zod/v4";
import type { Alert, Envelope } from "../../shapes/schemas.ts";
import { type Child, dotted, el } from "./dom.ts";
import { dateTimeText, words } from "./language.ts";
import { notesTold, type Passage, type Reason } from "./result.ts";

export type Tone = "good" | "warning" | "bad" | "plain";

export interface Heading {
  kicker: string;
  title: string;
  aside?: Child;
}

/** What every tool's structured reply has. Each view adds the fields that it reads. */
export type Reply = z.output<typeof Envelope>;

/** What every view has around its content. */
export const framed = ({ demo, notes, sources }: Reply, { kicker, title, aside }: Heading, ...content: Child[]) => [
  el("header", {}, el("div", {}, el("p", "kicker", kicker), el("h1", {}, title)), aside),
  demo && el("p", "banner", words.demo),
  content,
  el(
    "footer",
    {},
    notesOf(notes),
    sources.length > 0 && el("p", {}, `${words.data}: ${dotted(...new Set(sources.map(creditOf)))}`),
  ),
];

const creditOf = ({ name, attribution }: Reply["sources"][number]): string => attribution || name;

const written = (name: "p" | "span", style: string, { text, lang }: Passage) =>
  el(name, { class: style, ...(lang && { lang }) }, text);

export const notesOf = (notes: string[] = []) => notesTold(notes).map((note) => written("p", "note", note));

export const alertsOf = (alerts: Alert[] = []) =>
  alerts.map(({ title, text }) => el("p", "notice warning", el("strong", {}, title), text));

/** For live data that is not refreshed, and may be read days later. */
export const asOf = ({ now }: Reply) => el("p", "freshness", words.updated(dateTimeText(now)));

export const tag = (tone: Tone, text: string) => el("span", `tag ${tone}`, text);

export const failure = (title: string, reason: Reason) =>
  el("p", { class: "notice bad", role: "alert" }, el("strong", {}, title), written("span", "", reason()));

export const placeholder = (text: string) => el("p", { class: "placeholder", role: "status" }, text);

export const loading = () => placeholder(words.loading);
