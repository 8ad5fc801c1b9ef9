import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { plainText } from "../../../lib/text.ts";
import { formatMoney, type Money } from "../../../model/money.ts";
import type { Instant } from "../../../model/time.ts";
import type { PrintedStop, Purchase } from "./purchase.ts";

export interface TicketFace {
  purchase: Purchase;
  name: string;
  carrierReference: string;
  price: Money;
  issued: Instant;
}

type Pdf = PDFKit.PDFDocument;

/** PDF's built-in fonts lack most of Europe's letters. */
const FONT = createRequire(import.meta.url).resolve("#ticket-font");
const [INK, GREY, RULE, RED] = ["#16202a", "#55616d", "#c9d0d6", "#a8201a"];
/** In points, on A4. */
const [LEFT, WIDTH, TOP] = [56, 483, 116];

/** The same bytes for the same ticket. It has no barcode, so that nobody can take it for a real one. */
export function ticketPdf({ purchase, name, carrierReference, price, issued }: TicketFace): Promise<Uint8Array> {
  const pdf = new PDFDocument({
    size: "A4",
    font: FONT,
    lang: "en",
    bufferPages: true,
    margins: { top: TOP, left: LEFT, right: LEFT, bottom: LEFT },
    info: { Title: "Test ticket, not valid for travel", Creator: "Perron", CreationDate: new Date(issued) },
  });
  heading(pdf, "Traveller");
  pdf.fontSize(22).fillColor(INK).text(plainText(name, 200), { width: WIDTH });
  facts(pdf, {
    Fare: purchase.fareName,
    Class: `${purchase.class === "first" ? "1st" : "2nd"}, ${purchase.accommodation}`,
    Price: formatMoney(price),
    "Carrier reference": carrierReference,
  });
  for (const [direction, rides] of purchase.directions.entries()) {
    section(pdf, direction === 0 ? "Outward journey" : "Return journey");
    for (const { service, from, to } of rides) {
      makeRoom(pdf, 70);
      printStop(pdf, from, service);
      printStop(pdf, to, "");
      pdf.y += 8;
    }
  }
  section(pdf, "Terms");
  pdf.fontSize(9.5).fillColor(INK);
  for (const term of Object.values(purchase.terms)) pdf.text(term, LEFT, pdf.y, { width: WIDTH, paragraphGap: 4 });

  for (let page = 0; page < pdf.bufferedPageRange().count; page++) {
    pdf.switchToPage(page);
    warning(pdf);
  }
  pdf.end();
  return buffer(pdf);
}

function warning(pdf: Pdf): void {
  pdf.rect(LEFT, 36, WIDTH, 58).fill(RED);
  const centred = { width: WIDTH, align: "center" } as const;
  pdf.fillColor("white").fontSize(18).text("NOT VALID FOR TRAVEL", LEFT, 46, centred);
  pdf
    .fontSize(9.5)
    .text("A test ticket from Perron's sandbox. No carrier knows of it, and no money was paid.", centred);
}

function heading(pdf: Pdf, text: string, x = LEFT, y = pdf.y): void {
  pdf.fontSize(8).fillColor(GREY).text(text.toUpperCase(), x, y);
  pdf.y += 4;
}

function facts(pdf: Pdf, values: Record<string, string>): void {
  const top = pdf.y + 18;
  const entries = Object.entries(values);
  for (const [column, [label, value]] of entries.entries()) {
    heading(pdf, label, LEFT + (column * WIDTH) / entries.length, top);
    pdf.fontSize(12).fillColor(INK).text(value);
  }
  pdf.y += 8;
}

function section(pdf: Pdf, title: string): void {
  makeRoom(pdf, 110);
  const y = pdf.y + 10;
  pdf
    .moveTo(LEFT, y)
    .lineTo(LEFT + WIDTH, y)
    .lineWidth(0.5)
    .stroke(RULE);
  heading(pdf, title, LEFT, y + 16);
  pdf.y += 4;
}

function printStop(pdf: Pdf, { name, time }: PrintedStop, service: string): void {
  const top = pdf.y;
  pdf.fontSize(11).fillColor(GREY).text(time, LEFT, top);
  pdf.text(plainText(service, 30), LEFT + WIDTH - 100, top, { width: 100, align: "right" });
  const bottom = pdf.y;
  pdf.fillColor(INK).text(plainText(name), LEFT + WIDTH / 4, top, { width: 255 });
  pdf.y = Math.max(bottom, pdf.y) + 4;
}

function makeRoom(pdf: Pdf, height: number): void {
  if (pdf.y + height > pdf.page.maxY()) pdf.addPage();
}
