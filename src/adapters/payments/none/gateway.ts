import { type Gateway, NO_GATEWAY } from "../../../ports/booking/gateway.ts";

const refuse = () => Promise.reject(new Error("No gateway is set up."));

/** Stands where no card is taken. No order is opened that would use it. */
export const absentGateway = (test: boolean): Gateway => ({
  name: NO_GATEWAY,
  test,
  deduplicates: false,
  origins: [],
  begin: refuse,
  read: refuse,
  close: refuse,
  capture: refuse,
  void: refuse,
  refund: refuse,
});
