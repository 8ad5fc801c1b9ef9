import type { Resource, ResourceTemplateType } from "@modelcontextprotocol/server";
import type { Prompt } from "../prompts/prompts.ts";
import type { ResourceFamily } from "../resources/family.ts";
import type { Tool } from "../server/tool.ts";
import type { AppView } from "../views/catalogue.ts";

export const PROFILE_NAMES = ["perron", "eurotrain", "dvb", "sbb"] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** The names and shapes under which a server offers the use cases. It holds no transit or booking logic. */
export interface Profile {
  /** As a client sees it. Without a version, Perron's own. */
  server: { name: string; title: string; version?: string };
  instructions: string;
  tools: Tool[];
  prompts: Prompt[];
  resources: ResourceFamily[];
  /** Read as resources, but not listed as such: a host finds them through their tools, and a model has no use for them. */
  views?: AppView[];
  /** JSON that the HTTP server gives out, by path. */
  documents?: Record<string, () => object>;
}

/** What this installation can do, and so what a profile may list. */
export interface Offering {
  sells: boolean;
  /** See `PERRON_DIRECT_BOOKING`. */
  directBooking: boolean;
}

/** Those that every caller has. */
export const fixedResourcesOf = ({ resources }: Profile): Resource[] => resources.flatMap(({ fixed }) => fixed);

export const templatesOf = ({ resources }: Profile): ResourceTemplateType[] =>
  resources.flatMap(({ templates }) => templates);
