import type { ProfileName } from "../../mcp/profiles/profile.ts";
import type { Instant } from "../../model/time.ts";
import { NO_GATEWAY } from "../../ports/booking/gateway.ts";
import type { AccessSettings } from "../access-settings.ts";
import type { BookingSettings } from "./settings.ts";

/** The part of `Settings` that bears on selling. */
interface Deployment {
  booking: BookingSettings;
  access: AccessSettings;
  profiles: ProfileName[];
  directBooking: boolean;
  databaseUrl?: string;
  remember: boolean;
  now?: Instant;
  sources?: string[];
  motis: { url?: string };
}

/** Real money and real tickets. */
export const sellsLive = ({ booking: { sellers, gateway } }: Deployment): boolean =>
  sellers.length > 0 && gateway?.test === false;

/** Why Perron may not start with these settings for selling, each as "What is wrong. What to do." */
export const sellingFaults = (settings: Deployment, { overStdio }: { overStdio: boolean }): string[] => [
  ...providerFaults(settings, overStdio),
  ...[keyFault(settings), eurotrainFault(settings), ...directBookingFaults(settings)].filter(
    (text) => typeof text === "string",
  ),
];

/** Also with no seller, since saved contexts go into that database too. */
const keyFault = ({ databaseUrl, remember, booking }: Deployment): string | false =>
  databaseUrl !== undefined &&
  (remember || booking.gateway !== undefined) &&
  !booking.dataKey &&
  "PERRON_DATABASE_URL needs PERRON_DATA_KEY, the same on every instance. Make one with: openssl rand -base64 32";

function eurotrainFault({ profiles, booking }: Deployment): string | false {
  const takesCards = booking.sellers.length > 0 && booking.gateway?.name !== NO_GATEWAY;
  return (
    profiles.includes("eurotrain") &&
    !takesCards &&
    "The eurotrain profile only sells tickets, by card. Set PERRON_SELLERS and PERRON_PAYMENTS, or try it with --demo."
  );
}

function directBookingFaults(settings: Deployment): (string | false)[] {
  const { directBooking, profiles, booking, access } = settings;
  if (!directBooking) return [];
  const byCard = booking.sellers.filter(({ billsContract }) => !billsContract).map(({ name }) => name);
  const hasContract = byCard.length < booking.sellers.length;
  return [
    !profiles.includes("sbb") && "PERRON_DIRECT_BOOKING needs the sbb profile. Add sbb to PERRON_PROFILE, or unset it.",
    !hasContract &&
      "PERRON_DIRECT_BOOKING needs a seller that bills a contract. Add swiss-mobility or sandbox to PERRON_SELLERS.",
    hasContract &&
      byCard.length > 0 &&
      booking.gateway?.name === NO_GATEWAY &&
      `Tickets from ${byCard.join(" and ")} are paid by card. Set PERRON_PAYMENTS to a gateway, or change PERRON_SELLERS.`,
    sellsLive(settings) &&
      !access.issuer &&
      !access.apiKeys &&
      "Live direct booking needs sign-in, since whoever can call it spends your money. Set PERRON_OAUTH_ISSUER or PERRON_API_KEYS.",
  ];
}

function providerFaults(settings: Deployment, overStdio: boolean): string[] {
  const { sellers, gateway, publicUrl, smtpUrl, mailFrom, operator } = settings.booking;
  if (!gateway) return sellers.length > 0 ? ["PERRON_SELLERS needs PERRON_PAYMENTS. Set both, or neither."] : [];
  if (sellers.length === 0) return ["PERRON_PAYMENTS needs PERRON_SELLERS. Set both, or neither."];

  if (sellers.some(({ test }) => test !== gateway.test)) {
    const kinds = [...sellers, gateway].map(({ name, test }) => `${name} is ${test ? "test" : "live"}`).join(", ");
    return [
      `Sellers and gateway must be all live or all test, but ${kinds}. Change PERRON_SELLERS, PERRON_PAYMENTS or a PERRON_<NAME>_TEST.`,
    ];
  }
  const incomplete = [...sellers, gateway].flatMap(({ name, missing }) => needs(name, missing) || []);
  if (gateway.test) return incomplete;

  const missing = Object.entries({
    PERRON_PUBLIC_URL: publicUrl,
    PERRON_SMTP_URL: smtpUrl,
    PERRON_MAIL_FROM: mailFrom,
    PERRON_OPERATOR_NAME: operator.name,
    PERRON_SUPPORT_EMAIL: operator.supportEmail,
    PERRON_TERMS_URL: operator.termsUrl,
    PERRON_PRIVACY_URL: operator.privacyUrl,
  }).flatMap(([name, value]) => (value ? [] : [name]));
  return [
    ...incomplete,
    overStdio &&
      'Live selling does not run over stdio, since a client may end that process at any time. Use "perron serve".',
    needs("Live selling", missing),
    publicUrl?.startsWith("http:") && "Live selling needs an https PERRON_PUBLIC_URL. Put Perron behind TLS.",
    settings.now !== undefined && "Live selling needs the real time. Unset PERRON_NOW.",
    settings.sources?.includes("motis") &&
      !settings.motis.url &&
      "The public Transitous service is not for commercial use. Set PERRON_MOTIS_URL to your own MOTIS, or take motis out of PERRON_SOURCES.",
  ].filter((text) => typeof text === "string");
}

const needs = (subject: string, missing: string[]) =>
  missing.length > 0 && `${subject} needs ${missing.join(", ")}. Set ${missing.length > 1 ? "them" : "it"}.`;
