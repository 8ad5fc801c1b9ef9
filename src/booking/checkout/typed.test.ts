import { expect, test } from "vitest";
import { readDate, readEmail, readName, readPhone, tidy } from "./typed.ts";

test.each(["Łukasz Dvořák", "Şeyma O'Neil", "Nguyễn", "D’Arcy-Smith Jr.", "'t Hooft", "王", "محمد", "प्रिया"])(
  "the name %s passes unchanged",
  (name) => expect(readName(tidy(` ${name.normalize("NFD")}\u00a0`))).toBe(name),
);

test.each(["<b>", "R2D2", "--", "a\u0000b"])("%j is no name", (text) => {
  expect(readName(text)).toEqual({ fault: "name" });
});

test.each(["20.05.1980", "20. 5. 1980", "20/5/1980", "20051980", "1980-05-20", "May 20th, 1980", "20 MAYIS 1980"])(
  "reads the date %s",
  (text) => expect(readDate(text, "en", ["de", "tr"])).toBe("1980-05-20"),
);

test.each(["31.02.1980", "20.05.80", "05/20/1980", "3 ju 1980", "yesterday"])("refuses the date %s", (text) => {
  expect(readDate(text, "en", ["de", "tr"])).toEqual({ fault: "date" });
});

test("03/04 is ambiguous in English alone", () => {
  expect(readDate("03/04/1980", "en", ["de", "tr"])).toEqual({ fault: "ambiguousDate" });
  expect(readDate("03/04/1980", "fr", ["de", "tr"])).toBe("1980-04-03");
});

test.each([
  ["+41 79 123 45 67", "+41 791234567"],
  ["0041 (0)79/123-45-67", "+41 791234567"],
  ["+49 0171 3920012", "+49 1713920012"],
  ["+39 06 1234 5678", "+39 0612345678"],
  ["+420 601.123.456", "+420 601123456"],
  ["+1 (202) 555-0100", "+1 2025550100"],
  ["079 123 45 67", { fault: "phone" }],
])("reads the phone number %s", (text, expected) => expect(readPhone(text)).toEqual(expected));

test("takes one address, and nothing that could add another", () => {
  expect(readEmail("o'neil+rail@bücher.example")).toBe("o'neil+rail@bücher.example");
  for (const text of ["a@example.org,b@example.org", "a@example", "A <a@example.org>"])
    expect(readEmail(text)).toEqual({ fault: "email" });
});
