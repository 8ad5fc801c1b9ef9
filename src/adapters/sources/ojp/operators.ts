/** By business organisation number: the railways that the formation service knows, with its codes for them. */
export const RAILWAYS = [
  { number: "11", name: "SBB", evu: "SBBP" },
  { number: "33", name: "BLS", evu: "BLSP" },
  { number: "53", name: "TPF", evu: "TPF" },
  { number: "65", name: "Thurbo", evu: "THURBO" },
  { number: "72", name: "RhB", evu: "RhB" },
  { number: "82", name: "SOB", evu: "SOB" },
  { number: "86", name: "Zentralbahn", evu: "ZB" },
];
