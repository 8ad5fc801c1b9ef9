import type { SourceStatus } from "../../ports/source.ts";
import type { Health } from "./http.ts";

export function serviceStatus(
  about: Pick<SourceStatus, "name" | "attribution" | "coverage">,
  { state, updated, problem }: Health,
): SourceStatus {
  return { ...about, problem, live: { state, updated } };
}
