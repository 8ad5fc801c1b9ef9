/** Something worth counting. Every name is one of ours and never a caller's text, so that there are few of them. */
export type Reading =
  | ({ of: "tool" | "resource" | "prompt" | "source" | "service" } & Timing)
  | { of: "validation"; method: string; name: string }
  | { of: "limit"; name: string }
  | { of: "response"; route: string; status: number }
  | { of: "breaker"; name: string; isOpen: boolean }
  | { of: "cache"; name: string; isHit: boolean };

export interface Timing {
  name: string;
  outcome: string;
  ms: number;
}

export type Meter = (reading: Reading) => void;
