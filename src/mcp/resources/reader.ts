import type { Resource, ResourceTemplateType } from "@modelcontextprotocol/server";
import type { Clock } from "../../model/time.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Travel } from "../../travel/travel.ts";
import type { Subscriber } from "../../travel/watch/poller.ts";
import type { Watch } from "../../travel/watch/watch.ts";
import type { ToolDispatcher } from "../server/dispatcher.ts";

/** The resources of one profile. */
export interface ResourceFamily {
  /** Those that every caller has. */
  fixed: Resource[];
  templates: ResourceTemplateType[];
  /** The templates whose argument is completed as a place. */
  placeTemplates?: string[];
  /** Its reader has `listed`. */
  listsMore?: boolean;
  /** A 2025 client is told of a missing one with -32002, as its revision has it, and not with the SDK's -32602. */
  olderNotFoundCode?: boolean;
  /** Of its URIs, in lower case. */
  schemes: string[];
  /** Called on first use. */
  open(parts: ReaderParts): Promise<ResourceReader>;
}

/** Fails with a `PerronError`, or with a protocol error of its own. */
export interface ResourceReader {
  read(uri: string, context: UserContext): Promise<object>;
  subscribe?(uri: string, subscriber: Subscriber): Promise<void>;
  /** Those that only this caller has. */
  listed?(context: UserContext): Promise<Resource[]>;
}

export interface ReaderParts {
  dispatcher: ToolDispatcher;
  travel: Travel;
  watch: Watch;
  clock: Clock;
  version: string;
  demo: boolean;
}
