import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Instant } from "../model/time.ts";

export interface SettingKind<T> {
  /** Completes "Allowed: ...". */
  allowed: string;
  /** The text is never repeated in an error, which a client would put in its log. */
  personal?: boolean;
  /** Undefined if the text is not allowed. */
  parse(text: string): T | undefined;
}

export const oneOf = <const T extends string>(values: readonly T[]): SettingKind<T> => ({
  allowed: values.join(", "),
  parse: (text) => values.find((value) => value === text.toLowerCase()),
});

export const listOf = <T>(item: SettingKind<T>): SettingKind<T[]> => ({
  allowed: `a comma list of ${item.allowed}`,
  parse(text) {
    const items = (text.match(/[^,\s]+/g) ?? []).map(item.parse);
    return items.length && items.every((value) => value !== undefined) ? [...new Set(items)] : undefined;
  },
});

export const yesOrNo: SettingKind<boolean> = {
  allowed: "true, false",
  parse(text) {
    if (/^(true|1|yes|on)$/i.test(text)) return true;
    return /^(false|0|no|off)$/i.test(text) ? false : undefined;
  },
};

export const port: SettingKind<number> = {
  allowed: "a number from 1 to 65535, or 0 for any free port",
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined),
};

/** Which place it is can be told only once the timetables are loaded. */
export const place: SettingKind<string> = {
  allowed: "a place's name, id or lat,lon, of up to 200 characters",
  personal: true,
  parse: (text) => (text.length <= 200 && text.trim()) || undefined,
};

export const folder: SettingKind<string> = {
  allowed: "the path of a folder, which need not exist yet",
  parse(text) {
    // No shell has expanded the tilde in a client's configuration file.
    const path = resolve(text.replace(/^~(?=$|[\\/])/, homedir));
    try {
      return statSync(path).isDirectory() ? path : undefined;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT" ? path : undefined;
    }
  },
};

/** Gives the name as a URL spells it: lower case, and an IPv6 address in brackets. */
export const hostName: SettingKind<string> = {
  allowed: "host names or IP addresses, without scheme or port",
  parse(text) {
    const host = text.includes(":") ? `[${text.replace(/^\[(.*)\]$/, "$1")}]` : text;
    return /[/\\?#@*]/.test(host) ? undefined : URL.parse(`http://${host}`)?.hostname;
  },
};

/** A mistyped URL may hold a password or a key. */
export const serviceUrl: SettingKind<string> = {
  allowed: "an http:// or https:// URL without a user name, password or query",
  personal: true,
  parse(text) {
    const url = /^https?:\/\/\S+$/i.test(text) ? URL.parse(text) : null;
    if (!url || url.username || url.password || url.search || url.hash) return undefined;
    return url.origin + url.pathname.replace(/\/+$/, "");
  },
};

export const apiKey: SettingKind<string> = {
  allowed: "the key as it was issued, in one piece and without spaces",
  personal: true,
  parse: (text) => /^(?:Bearer +)?([!-~]+)$/i.exec(text)?.[1],
};

/** It becomes a comment in a header, which brackets would end. */
export const contact: SettingKind<string> = {
  allowed: "an e-mail address or an http(s) URL, in ASCII, without spaces or brackets",
  personal: true,
  parse: (text) =>
    /^[!-'*-[\]-~]{1,200}$/.test(text) && /^https?:\/\/.|^[^@]+@[^@]+\.[^@]+$/i.test(text) ? text : undefined,
};

const ISO_INSTANT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)$/i;

export const instant: SettingKind<Instant> = {
  allowed: "an ISO 8601 time with its offset, such as 2020-03-12T08:00+01:00 or 2020-03-12T07:00Z",
  parse(text) {
    const [, date, time, offset] = ISO_INSTANT.exec(text) ?? [];
    const parsed = Date.parse(`${date}T${time}${offset}`);
    if (!date || Number.isNaN(parsed)) return undefined;
    // Date.parse would take 30 February for a day in March.
    return new Date(date).toISOString().startsWith(date) ? parsed : undefined;
  },
};

export const percent: SettingKind<number> = {
  allowed: "a number from 0 to 100 with up to two decimals, such as 5 or 2.5",
  parse(text) {
    const value = Number(/^(\d+(?:[.,]\d\d?)?) ?%?$/.exec(text)?.[1]?.replace(",", "."));
    return value <= 100 ? value : undefined;
  },
};

export const days: SettingKind<number> = {
  allowed: "a whole number of days from 0 to 3650",
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= 3650 ? Number(text) : undefined),
};

/** The pages and their cookies are at the root of a site. */
export const siteUrl: SettingKind<string> = {
  allowed: "an http:// or https:// URL with nothing after the host and port, such as https://tickets.example",
  personal: true,
  parse(text) {
    const url = serviceUrl.parse(text);
    return url && url === new URL(url).origin ? url : undefined;
  },
};

export const pageUrl: SettingKind<string> = {
  allowed: "an http:// or https:// URL without a user name or password",
  personal: true,
  parse(text) {
    const url = /^https?:\/\/\S+$/i.test(text) ? URL.parse(text) : null;
    return url && !url.username && !url.password ? url.href : undefined;
  },
};

export const smtpUrl: SettingKind<string> = {
  allowed: "smtp://USER:PASSWORD@HOST:PORT or smtps://…, with special characters in the password percent-encoded",
  personal: true,
  parse(text) {
    const url = /^smtps?:\/\/\S+$/i.test(text) ? URL.parse(text) : null;
    // A bare /, ? or # in a password would make a host of what comes before it.
    return url?.hostname && url.pathname.length <= 1 && !url.hash && !url.search ? url.href : undefined;
  },
};

const ADDRESS = /^[^\s\p{Cc}@<>(),;:"]+@[\p{L}\p{N}.-]+$/u;

export const mailAddress: SettingKind<string> = {
  allowed: "one e-mail address, such as help@tickets.example",
  personal: true,
  parse: (text) => (text.length <= 254 && ADDRESS.test(text) ? text : undefined),
};

export const mailSender: SettingKind<string> = {
  allowed: "one e-mail address, alone or as in Rail Shop <tickets@shop.example>",
  personal: true,
  parse: (text) => mailAddress.parse(/^[^<>\p{Cc}]{0,200}<(.*)>$/u.exec(text)?.[1] ?? text) && text,
};

export const oneLine: SettingKind<string> = {
  allowed: "one line of up to 200 characters",
  parse: (text) => (/^\P{Cc}{1,200}$/u.test(text) && text.trim()) || undefined,
};

/**
 * Reads one variable. Undefined if it is unset or wrong.
 * The doc comment above the call is the setting's row in docs/reference/settings.md. Its default there is the literal
 * or constant after `??`, or else the comment's `default` tag.
 */
export type Variable = <T>(name: string, kind: SettingKind<T>) => T | undefined;

export const secret: SettingKind<string> = {
  allowed: "32 or more random characters, such as `openssl rand -base64 32` prints",
  personal: true,
  parse: (text) => (text.trim().length >= 32 ? text.trim() : undefined),
};

export const wholeNumber = (least: number, most: number): SettingKind<number> => ({
  allowed: `a whole number from ${least} to ${most}`,
  parse: (text) => (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined),
});

export const storeUrl = (schemes: [string, ...string[]]): SettingKind<string> => ({
  allowed: `${schemes[0]}://USER:PASSWORD@HOST:PORT/DATABASE, with special characters in the password percent-encoded`,
  personal: true,
  parse(text) {
    const url = URL.parse(text);
    // A bare / or # in a password would make a host of what comes before it.
    return url && schemes.includes(url.protocol.slice(0, -1)) && !url.hash && !url.pathname.includes("@")
      ? text
      : undefined;
  },
});
