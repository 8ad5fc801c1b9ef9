export interface Money {
  /** A whole number of the currency's smallest unit, such as cents. */
  minor: number;
  /** ISO 4217, in capitals. */
  currency: string;
}

/** A provider's decimal, such as `9.95` or `"142"`, by its digits and never by multiplying. Throws if it does not fit. */
export function moneyOf(decimal: string | number, currency: string): Money {
  const decimals = decimalsOf(currency);
  const [, sign, whole, fraction = ""] = /^(-?)(\d{1,12})(?:\.(\d+))?$/.exec(String(decimal).trim()) ?? [];
  if (whole === undefined || /[1-9]/.test(fraction.slice(decimals)) || !/^[A-Z]{3}$/.test(currency)) {
    throw new RangeError("Not an amount of money.");
  }
  return { minor: Number(sign + whole + fraction.padEnd(decimals, "0").slice(0, decimals)) || 0, currency };
}

/** `89.00` */
export function decimalAmount({ minor, currency }: Money): string {
  const decimals = decimalsOf(currency);
  return (minor / 10 ** decimals).toFixed(decimals);
}

/** `89.00 EUR` */
export const formatMoney = (money: Money): string => `${decimalAmount(money)} ${money.currency}`;

/** To the nearest minor unit. */
export const percentOf = ({ minor, currency }: Money, percent: number): Money => ({
  minor: Math.round((minor * percent) / 100),
  currency,
});

/** ISO 4217's exceptions. `Intl` gives what is customary instead, which changes between its versions. */
const NO_DECIMALS = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split(" ");
const THREE_DECIMALS = "BHD IQD JOD KWD LYD OMR TND".split(" ");

export const decimalsOf = (currency: string): number =>
  NO_DECIMALS.includes(currency) ? 0 : THREE_DECIMALS.includes(currency) ? 3 : 2;
