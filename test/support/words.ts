/** Of three letters or more, outside addresses and codes. */
export const wordsOf = (text) =>
  text
    .replace(/http\S+|\S+@\S+|\b[A-Z]*\d[A-Z\d]*\b/g, " ")
    .toLowerCase()
    .match(/\p{L}{3,}/gu);
