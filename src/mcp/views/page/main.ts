import { App, applyDocumentTheme, applyHostFonts, applyHostStyleVariables } from "@modelcontextprotocol/ext-apps";
import type { ViewName } from "../catalogue.ts";
import { boardView } from "./board.ts";
import { checkView } from "./check.ts";
import { type Child, el, redrawIn } from "./dom.ts";
import { failure, loading, placeholder } from "./frame.ts";
import type { Arguments, View } from "./host.ts";
import { journeysView } from "./journey.ts";
import { speak, words } from "./language.ts";
import { offersView } from "./offers.ts";
import { reasonOf, replyIn } from "./result.ts";

const VIEWS: Record<ViewName, View<never>> = {
  board: boardView,
  journeys: journeysView,
  check: checkView,
  offers: offersView,
};

const view = VIEWS[document.body.dataset.view as ViewName];
const root = document.body.appendChild(el("main", {}));
const app = new App({ name: "Perron", version: "1" });

let args: Arguments | undefined;
let showing = new AbortController();
let draw: () => Child = loading;

const redraw = () => redrawIn(root, draw());

function show(start: (signal: AbortSignal) => () => Child): void {
  showing.abort();
  showing = new AbortController();
  try {
    draw = start(showing.signal);
    redraw();
  } catch (error) {
    draw = () => failure(words.failed, reasonOf(error));
    redraw();
  }
}

function followHost(): void {
  const { theme, styles, locale } = app.getHostContext() ?? {};
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
  speak(locale ?? navigator.language);
  redraw();
}

app.addEventListener("toolinput", (input) => {
  args = input.arguments;
});
app.addEventListener("toolresult", (result) =>
  show((signal) => view(replyIn<never>(result), { app, args, signal, redraw })),
);
app.addEventListener("toolcancelled", () => show(() => () => placeholder(words.stopped)));
app.addEventListener("hostcontextchanged", (changed) => {
  // Not for a new size, which a redraw may itself cause.
  if (changed.theme || changed.styles || changed.locale) followHost();
});
app.onteardown = () => {
  showing.abort();
  return {};
};

followHost();
app.connect().then(followHost, (error) => show(() => () => failure(words.failed, reasonOf(error))));
