import { addId, parseName } from "../../formats/gtfs/values.ts";

/** The destinations shown on vehicles, each stored once. Number 0 is "". */
export interface Signs {
  texts: string[];
  numberOf(raw: string): number;
}

export function createSigns(): Signs {
  const texts = [""];
  const numbers = new Map([["", 0]]);
  return {
    texts,
    numberOf(raw) {
      if (raw === "") return 0;
      const known = numbers.get(raw);
      if (known !== undefined) return known;
      texts.push(parseName(raw));
      return addId(numbers, raw);
    },
  };
}
