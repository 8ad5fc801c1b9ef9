import type { Stops } from "../../timetable/feed.ts";
import { stringAt } from "../../timetable/strings.ts";

/** The UIC's codes for European countries from 51 on. The lower ones look too much like ids counted up from 1. */
const NUMBER = /(?<!\d)((?:5[1-6]|7[0-689]|8[0-8]|94)\d{5})(\d)?(?!\d)/;

/** The seven-digit UIC number in an id such as `8503000:0:3`, `S8814001` or `StopArea:OCE87271007`. */
export function uicIn(id: string): string | undefined {
  const [, uic, check] = NUMBER.exec(id) ?? [];
  return uic && (check === undefined || Number(check) === checkDigit(uic)) ? uic : undefined;
}

/** Luhn's digit over the station's own five, which French ids append. */
function checkDigit(uic: string): number {
  const sum = [...uic.slice(2)].reduce((total, digit, at) => {
    const value = Number(digit) * (at % 2 ? 1 : 2);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return (10 - (sum % 10)) % 10;
}

/** The number in a stop's own id or code. */
export const ownUic = ({ id, code }: Stops, stop: number): string | undefined =>
  uicIn(stringAt(id, stop)) ?? uicIn(stringAt(code, stop));
