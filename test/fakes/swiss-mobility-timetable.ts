import { HOUR, instantIn, isoTime, MINUTE } from "../../src/model/time.ts";

const ZONE = "Europe/Zurich";

export const STATIONS = [
  [8503000, "Zürich HB", 47.378177, 8.540212],
  [8503006, "Zürich Oerlikon", 47.411529, 8.544115],
  [8507000, "Bern", 46.948825, 7.439122],
  [8500010, "Basel SBB", 47.547412, 7.589577],
].map(([id, name, latitude, longitude]) => ({
  id,
  name,
  coordinates: { latitude, longitude },
  type: "STATION",
  tariffBorder: false,
}));

export const tripOf = (tripId) => JSON.parse(Buffer.from(tripId, "base64").toString());

function stop({ id, name }, times) {
  const flags = { departurePlatformChanged: false, arrivalPlatformChanged: false, delayUndefined: false };
  const id2 = { value: String(id), type: "UIC" };
  return { id2, name, ...times, ...flags, stopStatus: "PLANNED", requestStop: false, tariffBorder: false };
}

/** Five trains, at two minutes past each hour. They take 56 minutes. */
export function tripsFrom(from, to, date, time) {
  const first = Math.ceil((instantIn(`${date}T${time}`, ZONE) - 2 * MINUTE) / HOUR) * HOUR + 2 * MINUTE;
  return [0, 1, 2, 3, 4].map((index) => {
    const leaves = first + index * HOUR;
    const departure = isoTime(leaves, ZONE);
    const hour = Number(departure.slice(11, 13));
    const number = String(700 + hour * 2 + Number(from.id > to.id));
    const trip = { route: `${from.name}-${to.name}`, leaves, date: departure.slice(0, 10), hour, salt: "?>?>?>~~~" };
    const segment = {
      type: "PUBLIC_JOURNEY",
      stops: [
        stop(from, { departureDateTime: departure }),
        stop(to, { arrivalDateTime: isoTime(leaves + 56 * MINUTE, ZONE) }),
      ],
      transportProduct: { name: `IC 1 ${number}`, categoryShortForm: "IC", line: "1", number, vehicleType: "TRAIN" },
      direction: to.name,
      attributes: [],
      messages: [],
      ...{ cancelled: false, partiallyCancelled: false, reachable: true, redirected: false },
    };
    const tripId = Buffer.from(JSON.stringify(trip)).toString("base64");
    return { tripId, alternative: false, valid: true, segments: [segment] };
  });
}

const REGULAR = { productId: 125, name: "Point-to-point Ticket", price: 5100, refundable: true };
const SUPERSAVER = { productId: 4004, name: "Supersaver Ticket", price: 3060, refundable: false };

/** Every fourth hour has Supersaver Tickets. */
export const productsOn = (trips) => (trips.every(({ hour }) => hour % 4 === 0) ? [REGULAR, SUPERSAVER] : [REGULAR]);

export function fareOf(product, quality, { age, reduction }) {
  const full = quality === 1 ? product.price + 3900 : product.price;
  if (age < 6 || ["ga-1st", "junior-card", "child-card"].includes(reduction)) return 0;
  if (reduction === "ga-2nd") return (full - product.price) / 2;
  return age < 16 || reduction.includes("half-fare") ? full / 2 : full;
}

export function ticketPdf(text) {
  const page = `BT /F1 14 Tf 40 100 Td (${text}) Tj ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 200]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
    `<</Length ${page.length}>>\nstream\n${page}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  let [pdf, index] = ["%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"];
  for (const [position, object] of objects.entries()) {
    index += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${position + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(`${pdf}${index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${pdf.length}\n%%EOF\n`);
}
