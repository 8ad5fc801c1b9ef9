import { expect, test } from "vitest";
import { readHeader, rowParser } from "./csv.ts";

const header = readHeader("id,name,lat");

function parser() {
  const taken = [];
  const valuesOf = (cells) => Array.from({ length: cells.count }, (_, column) => cells.value(column)).join("|");
  return { taken, parse: rowParser(header, (cells) => taken.push(cells && valuesOf(cells))) };
}

function rows(text) {
  const { taken, parse } = parser();
  parse(`${text}\n`, true);
  return taken;
}

test("reads quoted delimiters, quotes and line breaks", () => {
  expect(rows('1,"A, B",5\n2,"The ""C""",6\n3,"D\nE",7\n4, "F, G" ,8')).toEqual([
    "1|A, B|5",
    '2|The "C"|6',
    "3|D\nE|7",
    "4|F, G|8",
  ]);
});

test("a stray quote touches only its own row", () => {
  expect(rows('1,"A,5\n2,B,6\n3,"C",7')).toEqual(["1|A|5", "2|B|6", "3|C|7"]);
  expect(rows('1,"A,5\n2,B,6\n3,C",7')).toEqual(["1|A|5", "2|B|6", '3|C"|7']);
  expect(rows('1, "A,5\n2, "B",6')).toEqual(["1|A|5", "2|B|6"]);
  expect(rows('1,"A\n2,B\n3,C"')).toEqual([undefined, "2|B", '3|C"']);
  expect(rows('1,"Old" Town,5\n2,"B, C,6\n3,D,7')).toEqual(['1|"Old" Town|5', undefined, "3|D|7"]);
});

test("a value may go on in the next block", () => {
  const { taken, parse } = parser();
  parse('1,A,5\n2,"B\n', false);
  expect(taken).toEqual(["1|A|5"]);
  parse('C",6\n', true);
  expect(taken).toEqual(["1|A|5", "2|B\nC|6"]);
});

test("short and empty rows stay rows of their own", () => {
  expect(rows("1,A\n\n2\n3,C,7")).toEqual(["1|A", "", "2", "3|C|7"]);
  expect(rows('1,"A"\n\n2, "B\nb" \n3,C,7')).toEqual(["1|A", "", "2|B\nb", "3|C|7"]);
});

test("a quote that is never closed holds back no more than a row's worth of lines", () => {
  const { taken, parse } = parser();
  parse(`1,"A,5\n${"2,B,6\n".repeat(100)}`, false);
  expect(taken).toEqual(["1|A|5", ...Array(100).fill("2|B|6")]);
});

test("a byte order mark before a row's first quote is no part of the value", () => {
  expect(rows('"1","A",5\n\uFEFF"2","B",6')).toEqual(["1|A|5", "2|B|6"]);
});

test("a quote is written twice only in a quoted value", () => {
  expect(rows('1,A""B,5\n2,"A""B",""\n3, "A""""B","Ĭ,Ģ"')).toEqual(['1|A""B|5', '2|A"B|', '3|A""B|Ĭ,Ģ']);
});

test("a header may be quoted, and start with a byte order mark that a code page has misread", () => {
  expect(readHeader('ï»¿"Stop ID";"stop_name"')).toEqual({ delimiter: ";", columns: ["stop_id", "stop_name"] });
});
