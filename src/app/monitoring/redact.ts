import { stackWithoutMessage } from "../../lib/trace.ts";
import type { LogFields } from "../../ports/log.ts";

const HIDDEN = "[redacted]";
const MAX = { depth: 12, values: 500, text: 4000 };

/** Both are matched without case and punctuation, so that `apiKey`, `api_key` and `X-Api-Key` are one. */
const SECRET_KEY = /password|passphrase|secret|token|authorization|cookie|credential|signature|sessionid|(key|dsn)s?$/;
const PERSONAL_KEY = new RegExp(
  "email|phone|birth|passport|iban|cardnumber|address|(first|last|given|family|full|sur)name|" +
    "^(passengers?|travellers?|contact|card|cvc|subject|user|ip|message|body|args|arguments|params|query|" +
    "home|work|here|places?|position|location|lat|lon|lng|latitude|longitude)$",
);

const WITHIN_TEXT: [RegExp, string][] = [
  [/(:\/\/)[^\s/]*@/g, `$1${HIDDEN}@`],
  [/(:\/\/[^\s?#]{0,500}[?#])\S+/g, `$1${HIDDEN}`],
  // Whoever has the link to a page may read the booking. A bare path is told from a file's by the reference in it.
  [/(https?:\/\/\S*?\/(?:checkout|booking)\/)\S+/gi, `$1${HIDDEN}`],
  [/(\/(?:checkout|booking)\/)(?:PN-|ET-|[a-z\d]{16}(?![\w-]))\S*/gi, `$1${HIDDEN}`],
  [/\b(Bearer|Basic) +\S+/gi, `$1 ${HIDDEN}`],
  [/((?:password|secret|token|key)["']? ?[=:] ?)("[^"]*"|[^\s&,;]+)/gi, `$1${HIDDEN}`],
  [/\b(?:eyJ[\w-]+\.[\w.-]+|[rs]k_(?:live|test)_\w+|whsec_\w+)/g, HIDDEN],
  [/[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}.-]+\.\p{L}{2,}/gu, HIDDEN],
];

/** As most keys and values are. It has none of the signs by which a secret is known. */
const ONE_WORD = /^[a-z\d]*$/i;

export function redactText(text: string): string {
  // Cut between words, as half a secret would no longer be known for one.
  const cut = Math.max(0, text.lastIndexOf(" ", MAX.text));
  const short = text.length > MAX.text ? `${text.slice(0, cut)}…` : text;
  if (ONE_WORD.test(short)) return short;
  return WITHIN_TEXT.reduce((rest, [pattern, standIn]) => rest.replace(pattern, standIn), short);
}

function isPrivate(key: string): boolean {
  const bare = key.toLowerCase().replace(/[^a-z]/g, "");
  return SECRET_KEY.test(bare) || PERSONAL_KEY.test(bare);
}

/** A copy that is plain JSON of bounded size. It is a second guard: nothing private should be handed to a log at all. */
export function redact(fields: LogFields): LogFields {
  let room = MAX.values;

  function copy(value: unknown, within: object[]): unknown {
    if (typeof value === "string") return redactText(value);
    if (typeof value === "bigint") return String(value);
    if (typeof value === "function" || typeof value === "symbol") return `[${typeof value}]`;
    if (typeof value !== "object" || value === null) return value;
    if (within.includes(value)) return "[circular]";
    if (within.length >= MAX.depth) return "[too deep]";
    const path = [...within, value];
    if (value instanceof Error) {
      const cause = value.cause instanceof Error ? copy(value.cause, path) : undefined;
      return { stack: redactText(stackWithoutMessage(value)), cause };
    }
    if (value instanceof Date) return value.toJSON();
    if (value instanceof URL) return redactText(value.href);
    if (Array.isArray(value)) return asManyAsFit(value).map((item) => copy(item, path));
    // A request, a socket or a buffer holds who knows what.
    if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return `[${value.constructor?.name}]`;
    return Object.fromEntries(
      asManyAsFit(Object.entries(value)).map(([key, item]) => [
        redactText(key),
        isPrivate(key) ? HIDDEN : copy(item, path),
      ]),
    );
  }

  function asManyAsFit<T>(items: T[]): T[] {
    const kept = items.slice(0, room);
    room -= kept.length;
    return kept;
  }

  try {
    return copy({ ...fields }, []) as LogFields;
  } catch {
    // A getter has thrown, which must not fail the work that was being logged.
    return { fields: "[unreadable]" };
  }
}
