import { oneOf, type Variable } from "./setting-kinds.ts";

/** Who may use the HTTP server, and how much. */
export interface AccessSettings {
  /** `none` is the operator's word that anyone who can reach the HTTP server may use it. */
  auth?: "none";
}

export const readAccessSettings = (variable: Variable): AccessSettings => ({
  auth: variable("PERRON_AUTH", oneOf(["none"])),
});

/** What is wrong with settings that are each allowed. */
export const accessFaults = (_access: AccessSettings): string[] => [];
