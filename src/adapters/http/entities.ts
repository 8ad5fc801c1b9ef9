const SIGNS = { nbsp: " ", amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", ndash: "–", bdquo: "„", ldquo: "“" };
const LETTERS = { auml: "ä", ouml: "ö", uuml: "ü", Auml: "Ä", Ouml: "Ö", Uuml: "Ü", szlig: "ß" };
const NAMED = new Map(Object.entries({ ...SIGNS, ...LETTERS, euro: "€", pound: "£" }));
const LAST_CODE_POINT = 0x10ffff;

/** For a service that writes HTML. An unknown entity stays as it is. The result can be markup: `plainText` comes next. */
export const withoutEntities = (html: string): string =>
  html.replace(/&(#?\w{1,8});/g, (entity, name: string) => {
    if (!name.startsWith("#")) return NAMED.get(name) ?? entity;
    // The zero makes `xFC` a hexadecimal number.
    const code = Number(`0${name.slice(1)}`);
    return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : entity;
  });
