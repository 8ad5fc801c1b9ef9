import { createHash } from "node:crypto";

/** An API or metrics key that passes as random, and is the same for the same name. */
export const keyFor = (name) => createHash("sha256").update(String(name)).digest("hex");
