/** Enough for every simulation to sell a ticket. */
const FEW = 6;

/**
 * How many orders to play, by SIMULATED_ORDERS: a number, or `full` for the size at which this simulation meets all
 * the endings and troubles that it is there for. Seeds count up from 1, so a small run is the start of a larger one.
 */
export function simulationSize(full: number) {
  const setting = process.env.SIMULATED_ORDERS || String(FEW);
  const orders = setting === "full" ? full : Number(setting);
  if (!Number.isInteger(orders) || orders < FEW) {
    throw new Error(`SIMULATED_ORDERS must be "full" or a whole number from ${FEW}, not "${setting}".`);
  }
  return { ORDERS: orders, IS_FULL: orders >= full };
}
