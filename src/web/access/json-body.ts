import { readRequestBody } from "@modelcontextprotocol/server";

const MAX_BODY_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
/** Parsed, a mebibyte of `{},` takes twenty times the room. */
const MAX_VALUES = 20_000;

export type JsonBody =
  { fault?: undefined; value: unknown; length: number } | { fault: "size" | "shape" | "syntax"; message: string };

/** Reads a body, and parses it only if it is within the caps. */
export async function readJsonBody(request: Request, { ifEmpty }: { ifEmpty?: unknown } = {}): Promise<JsonBody> {
  const body = await readText(request);
  if (body.tooLarge) return { fault: "size", message: "The request is larger than 1 MiB. Send a smaller one." };
  // As Windows tools write it.
  const text = body.text.replace(/^\uFEFF/, "");
  if (ifEmpty !== undefined && text.trim() === "") return { value: ifEmpty, length: 0 };
  const excess = excessIn(text);
  if (excess) return { fault: "shape", message: `The request ${excess}. Send a simpler one.` };
  try {
    return { value: JSON.parse(text), length: text.length };
  } catch {
    return { fault: "syntax", message: "The body is not JSON. Check its quotes and brackets." };
  }
}

/** HTTP holds a body to the length that it declares, so that one needs no stream to count it, which is dear. */
async function readText(request: Request): ReturnType<typeof readRequestBody> {
  const fits = Number(request.headers.get("content-length") ?? Infinity) <= MAX_BODY_BYTES;
  return fits ? { tooLarge: false, text: await request.text() } : readRequestBody(request, MAX_BODY_BYTES);
}

function excessIn(json: string): string | undefined {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{" || character === ",") {
      if (character !== "," && ++depth > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} levels deep`;
      if (++values > MAX_VALUES) return `holds more than ${MAX_VALUES} values`;
    }
  }
  return undefined;
}
