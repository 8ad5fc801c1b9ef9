import { type Money, moneyOf } from "../../model/money.ts";
import type { Operator } from "../../model/order.ts";
import { WordedError } from "../../model/worded-error.ts";
import { type Gateway, NO_GATEWAY } from "../../ports/booking/gateway.ts";
import { faultsFrom } from "../../ports/booking/sandbox.ts";
import type { Seller } from "../../ports/booking/seller.ts";
import {
  days,
  listOf,
  mailAddress,
  mailSender,
  oneLine,
  oneOf,
  pageUrl,
  percent,
  type SettingKind,
  secret,
  serviceUrl,
  siteUrl,
  smtpUrl,
  type Variable,
  yesOrNo,
} from "../setting-kinds.ts";
import type { Provider, Providers } from "./providers/provider.ts";
import { GATEWAYS, noGateway, SELLERS } from "./providers.ts";

export interface BookingSettings {
  /** Empty, and no gateway, where nothing is sold. */
  sellers: Provider<Seller>[];
  gateway?: Provider<Gateway>;
  feePercent: number;
  /** Of direct booking. Absent: no limit. */
  dailyCaps?: Money[];
  /** Of the daily exchange rates. Absent: buyers pay in the seller's currency. */
  ratesUrl?: string;
  /** Where buyers reach the pages. Absent: the listening address. */
  publicUrl?: string;
  /** Absent: mail is written to a folder. */
  smtpUrl?: string;
  mailFrom?: string;
  operator: Partial<Operator>;
  /** Absent: one is generated into a file, which will not do for a shared database. */
  dataKey?: string;
  /** Only for `perron orders rotate-key`. */
  newDataKey?: string;
  retentionDays: number;
  sandboxFail?: string;
}

const ECB_URL = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml";

const urlOrNone: SettingKind<string> = {
  ...serviceUrl,
  allowed: `${serviceUrl.allowed}, or none`,
  parse: (text) => oneOf(["none"]).parse(text) ?? serviceUrl.parse(text),
};

const DAILY_CAPS = [moneyOf(1000, "CHF"), moneyOf(1000, "EUR")];

const capsOrOff: SettingKind<Money[] | "off"> = {
  allowed: "a comma list of whole amounts, one for each currency, such as 2000 CHF,500 EUR, or off",
  parse(text) {
    if (text.toLowerCase() === "off") return "off";
    const items = text.toUpperCase().split(",");
    const caps = items.flatMap((item) => {
      const [, amount, currency] = /^(\d{1,9}) *([A-Z]{3})$/.exec(item.trim()) ?? [];
      return amount && currency && Intl.supportedValuesOf("currency").includes(currency)
        ? moneyOf(amount, currency)
        : [];
    });
    return new Set(caps.map(({ currency }) => currency)).size === items.length ? caps : undefined;
  },
};

const faultList: SettingKind<string> = {
  allowed: "a comma list of faults, such as confirm:after:error",
  parse(text) {
    try {
      faultsFrom(text);
      return text;
    } catch (error) {
      throw new WordedError("INVALID_INPUT", `PERRON_SANDBOX_FAIL is wrong: ${(error as Error).message}`);
    }
  },
};

export function readBookingSettings(variable: Variable, demo: boolean): BookingSettings {
  /** Who [sells](../selling.md) the tickets. Without a seller no booking tool is listed. */
  const sellerNames = variable("PERRON_SELLERS", listOf(oneOf(Object.keys(SELLERS)))) ?? [];
  /**
   * The payment gateway. A seller needs one, unless it only [books
   * directly](../profiles.md#direct-booking).
   */
  const gatewayName = variable("PERRON_PAYMENTS", oneOf([...Object.keys(GATEWAYS), NO_GATEWAY]));
  /** The file of daily [exchange rates](../selling.md#currencies). With `none`, only the seller's currency is taken. */
  const ratesUrl = variable("PERRON_ECB_URL", urlOrNone) ?? ECB_URL;
  const sellers = chosen(SELLERS, demo ? ["sandbox"] : sellerNames, variable);
  const [gateway] = chosen(GATEWAYS, [demo ? "sandbox" : gatewayName], variable);
  const booksDirectly = sellers.length > 0 && variable("PERRON_DIRECT_BOOKING", yesOrNo);
  /**
   * The most that [direct booking](../profiles.md#direct-booking) spends in any 24 hours, in each currency. Nothing is
   * booked in another. `off` lifts it. @default `1000 CHF,1000 EUR`
   */
  const dailyCaps = variable("PERRON_DIRECT_BOOKING_CAP", capsOrOff) ?? DAILY_CAPS;
  const settings: BookingSettings = {
    sellers,
    gateway: gateway ?? (booksDirectly ? noGateway(sellers) : undefined),
    /** The service fee inside every total. */
    feePercent: variable("PERRON_FEE_PERCENT", percent) ?? 5,
    dailyCaps: dailyCaps === "off" ? undefined : dailyCaps,
    ratesUrl: ratesUrl === "none" ? undefined : ratesUrl,
    /** Where clients and buyers reach `perron serve`. Its host passes the Host check. @default The listening address */
    publicUrl: variable("PERRON_PUBLIC_URL", siteUrl),
    /** The [mail](../selling.md#links-and-mail) server. @default Mail is encrypted into `outbox/` */
    smtpUrl: variable("PERRON_SMTP_URL", smtpUrl),
    /** The sender of mail. @default `Perron <perron@localhost>` */
    mailFrom: variable("PERRON_MAIL_FROM", mailSender),
    operator: {
      /** Who sells, as pages, mail and receipts name them. @default `Perron` */
      name: variable("PERRON_OPERATOR_NAME", oneLine),
      /** Where buyers get help. */
      supportEmail: variable("PERRON_SUPPORT_EMAIL", mailAddress),
      /** The operator's terms, shown to buyers. */
      termsUrl: variable("PERRON_TERMS_URL", pageUrl),
      /** The operator's privacy notice, shown to buyers. */
      privacyUrl: variable("PERRON_PRIVACY_URL", pageUrl),
    },
    /** [Encrypts](../selling.md#encryption) the orders, saved contexts and what is in Redis. Required with PostgreSQL. @default Generated into `data.key` */
    dataKey: variable("PERRON_DATA_KEY", secret),
    /** The key that `perron orders rotate-key` [changes to](../operating.md#rotate-keys). */
    newDataKey: variable("PERRON_NEW_DATA_KEY", secret),
    /** Days after travel until an order's personal details are [erased](../selling.md#retention-and-erasure). */
    retentionDays: variable("PERRON_RETENTION_DAYS", days) ?? 90,
    /** Steps at which the [sandbox fails](../booking.md#make-the-sandbox-fail). */
    sandboxFail: variable("PERRON_SANDBOX_FAIL", faultList),
  };
  // The demo asks and writes to nobody.
  return demo ? { ...settings, ratesUrl: undefined, smtpUrl: undefined } : settings;
}

/** Reads the settings of the others too, so that `perron doctor` knows their names. */
function chosen<T>(table: Providers<T>, names: (string | undefined)[], variable: Variable): Provider<T>[] {
  const all = Object.entries(table).map(([name, read]) => ({ name, ...read(variable) }));
  return names.flatMap((name) => all.filter((provider) => provider.name === name));
}
