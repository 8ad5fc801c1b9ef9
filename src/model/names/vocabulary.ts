/* What the words of European stop names mean. All are written in lower case without accents. */

const words = (text: string): string[] => text.trim().split(/\s+/);
const groups = (text: string): string[][] => words(text).map((group) => group.split("/"));

export const MAIN_STATION = "hauptbahnhof";
export const AIRPORT = "flughafen";

/** A word, then its abbreviations. */
export const ABBREVIATIONS = groups(`
  hauptbahnhof/hbf/hb/hbhf/hauptbf bahnhof/bf/bhf/bahnhst strasse/str platz/pl sankt/st/skt sainte/ste
  avenue/av/ave/avda boulevard/bd/blvd road/rd square/sq station/stn international/intl centraal/cs glowny/gl
  wiener/wr
`);

/** Words that mean the same in different languages. "Street" is among the saints as both are written "St". */
export const SYNONYMS = groups(`
  hauptbahnhof/central/centraal/centrale/centrala/centralna/centralny/centralstation/sentralstasjon/glowny/glowna/hlavni
  flughafen/airport/aeroport/aeropuerto/aeroporto/luchthaven/lufthavn/lotnisko/letiste/lidosta
  sankt/saint/sainte/sint/san/sant/santa/street platz/place/plaza/placa/piazza/plein/square
  nord/north/noord/norte sud/south/zuid/midi ost/east/est/oost west/ouest
`);

/** Words that people add and leave out freely: "station" in many languages, signs of operators, articles. */
export const NOISE = words(`
  bahnhof bahn haltestelle haltepunkt hp station railway train gare gara estacion estacio estacao stazione stacija
  dworzec nadrazi s u h hm sbb cff ffs sncf db obb
  de du des d l la le les el del della di da the of der den am an im in a i
`);

/** What follows one of these only tells namesakes or platforms apart: "Baden b. Wien", "Hbf Gleis 5-10". */
export const QUALIFYING = words("b bei gleis bahnsteig bahnsteige platform quai");

/** Endings that are written both joined and apart, longest first. */
export const ENDINGS = words("hauptbahnhof bahnhof strasse platz gasse hbf bhf str bf pl");

/** Words that begin many names without naming a town. */
export const NO_TOWN = words(`
  hauptbahnhof flughafen sankt platz nord sud ost west bad gross klein neu alt new old ober unter rue avenue via
  port porte pont puerta santo sao los las villa
`);

/**
 * Well-known towns, with their names in other languages. Whoever types one means that town:
 * it is never a slip for another word, nor the start of one.
 */
export const TOWNS = groups(`
  wien/vienna/vienne/viena/wenen/viden/wieden graz linz salzburg/salzbourg innsbruck
  munchen/munich koln/cologne/colonia/keulen nurnberg/nuremberg frankfurt/francfort hamburg/hambourg/amburgo
  berlin/berlino/berlijn hannover/hanover/hanovre braunschweig/brunswick aachen/aken dresden/dresde leipzig
  stuttgart bremen bonn kiel essen dortmund mainz/mayence trier/treves konstanz/constance freiburg fribourg
  zurich/zurigo geneve/genf/geneva/ginevra/ginebra basel/bale/basle/basilea bern/berne/berna luzern/lucerne lausanne
  paris/parigi/parijs lyon/lyons/lione marseille/marseilles strasbourg/strassburg lille/rijsel nice/nizza nantes
  bordeaux toulouse rennes metz luxembourg/luxemburg monaco
  bruxelles/brussels/brussel/bruselas antwerpen/antwerp/anvers gent/ghent/gand brugge/bruges liege/luik/luttich
  leuven/louvain oostende/ostend/ostende amsterdam rotterdam utrecht haag/hague
  london/londres/londra/londen edinburgh glasgow manchester dublin
  roma/rome/rom milano/milan/mailand venezia/venice/venedig/venise firenze/florence/florenz napoli/naples/neapel
  torino/turin genova/genoa/genua bologna verona bolzano/bozen trieste/triest
  madrid barcelona/barcelone sevilla/seville valencia zaragoza/saragossa malaga bilbao lisboa/lisbon/lissabon porto
  praha/prague/prag brno/brunn plzen/pilsen bratislava budapest ljubljana zagreb beograd/belgrade/belgrad
  warszawa/warsaw/warschau/varsovie krakow/cracow/krakau wroclaw/breslau gdansk/danzig poznan szczecin/stettin
  bucuresti/bucharest/bukarest/bucarest sofia athina/athens/athen istanbul kyiv/kiev moskva/moscow/moskau
  kobenhavn/copenhagen/kopenhagen/copenhague stockholm goteborg/gothenburg malmo oslo helsinki tallinn riga vilnius
  tokyo/tokio beijing shanghai delhi dubai cairo sydney toronto montreal chicago boston washington
`);
