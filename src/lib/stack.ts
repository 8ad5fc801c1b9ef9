/** A library's message may repeat what it was given: an argument, an answer or a saved place, and so where someone lives. */
export function stackWithoutMessage(error: unknown): string {
  if (!(error instanceof Error)) return `A ${typeof error} was thrown`;
  const frames = (error.stack ?? "").replace(error.message, "").match(/^ +at .*$/gm) ?? [];
  const code = "code" in error && /^[A-Z\d_]+$/.test(String(error.code)) ? ` (${error.code})` : "";
  return [error.name + code, ...frames].join("\n");
}
