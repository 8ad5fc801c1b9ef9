import { decimalAmount, type Money } from "../../model/money.ts";
import type * as Public from "./schemas.ts";

export const shapeMoney = (money: Money): Public.Money => ({ amount: decimalAmount(money), currency: money.currency });
