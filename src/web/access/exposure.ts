import { isLoopback } from "../../lib/loopback.ts";
import { asksForSignIn, type SignInSettings } from "./sign-in.ts";

/** Under which names a server is reached. */
export interface Reach {
  /** Where it listens. Absent: not known yet. */
  host?: string;
  publicUrl?: string;
  allowedHosts: string[];
}

/** The setting that lets other machines in, if one does. A server on loopback is as public as the proxy before it. */
export function publicBy({ host, publicUrl, allowedHosts }: Reach): string | undefined {
  if (host && !isLoopback(host)) return `--host ${host}`;
  if (publicUrl && !isLoopback(new URL(publicUrl).hostname)) return "PERRON_PUBLIC_URL";
  return allowedHosts.every(isLoopback) ? undefined : "PERRON_ALLOWED_HOSTS";
}

/** Why a server must not start, if it would be open to all without the operator's word. */
export function openByAccident(reach: Reach, access: SignInSettings): string | undefined {
  const setting = publicBy(reach);
  if (!setting || asksForSignIn(access) || access.auth === "none") return undefined;
  return (
    `With ${setting}, other machines could use this server without signing in. ` +
    "Set PERRON_OAUTH_ISSUER or PERRON_API_KEYS, or PERRON_AUTH=none if you want that."
  );
}
