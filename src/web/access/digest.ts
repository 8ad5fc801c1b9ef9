import { hash } from "node:crypto";

/** Stands for a person, key or address wherever others can look, as in Redis. Orders keep it, so it must never change. */
export const digest = (...parts: unknown[]): string => hash("sha256", JSON.stringify(parts), "base64url");
