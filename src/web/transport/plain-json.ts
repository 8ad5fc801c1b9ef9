const STREAM = "text/event-stream";

export const acceptsStream = ({ headers }: Request): boolean => headers.get("accept")?.includes(STREAM) ?? false;

/**
 * For a caller that posts JSON-RPC and can read only JSON, which the SDK would refuse. It gets the answers and misses
 * the progress.
 */
export async function answerInJson(
  { url, method, headers, signal }: Request,
  isBatch: boolean,
  answer: (request: Request) => Promise<Response>,
): Promise<Response> {
  const request = new Request(url, { method, headers, signal });
  request.headers.set("accept", `application/json, ${STREAM}`);
  const response = await answer(request);
  if (!response.headers.get("content-type")?.includes(STREAM)) return response;

  const events = [...(await response.text()).matchAll(/(?:^|\n)data: ([^\n]+)/g)];
  const answers = events.map(([, data = ""]) => JSON.parse(data)).filter((message) => !("method" in message));
  const json = new Response(JSON.stringify(isBatch ? answers : answers[0]), response);
  json.headers.set("content-type", "application/json");
  return json;
}
