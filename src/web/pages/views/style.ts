/** The one stylesheet. It travels inside each page, and the content security policy admits it by its hash. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f3f4f7; --card: #fff; --ink: #171c26; --muted: #545d6e; --rule: #dfe2e9; --edge: #7c8596;
  --accent: #1747b5; --on-accent: #fff; --tint: #e8eefc;
  --bad: #b01c24; --bad-tint: #fdeeee; --good: #11653a; --good-tint: #e2f5ea; --warn: #5f4300; --warn-tint: #ffeeb8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f131a; --card: #1a202b; --ink: #edf0f5; --muted: #a7b0c0; --rule: #2e3645; --edge: #778196;
    --accent: #94b6ff; --on-accent: #0b1733; --tint: #222f4b;
    --bad: #ff9f9f; --bad-tint: #381b1f; --good: #86e0ab; --good-tint: #153324; --warn: #ffdf85; --warn-tint: #3a2f0e;
  }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--ink); font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
a { color: var(--accent); text-underline-offset: .15em; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
h1 { font-size: clamp(1.5rem, 5vw, 2rem); line-height: 1.2; letter-spacing: -.02em; }
h2, legend { font-size: 1.1rem; font-weight: 700; }
small, .muted { color: var(--muted); font-size: .9rem; font-weight: 400; }
small { display: block; }
code { color: var(--ink); font: 600 1em ui-monospace, monospace; }
.centred { text-align: center; }

header { background: var(--card); border-bottom: 1px solid var(--rule); }
.sandbox { padding: .5rem 1rem; background: var(--warn-tint); color: var(--warn); font-size: .875rem; font-weight: 600; text-align: center; }
.bar, main, footer { max-width: 62rem; margin-inline: auto; padding-inline: 1rem; }
.bar { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: .25rem .5rem; padding-block: .5rem; }
.brand { padding-left: .6rem; border-left: .3rem solid var(--accent); font-size: 1.15rem; font-weight: 700; line-height: 1.1; }
nav { display: flex; flex-wrap: wrap; }
nav a, nav button { width: auto; min-width: 2.15rem; padding: .55rem 0; border: 0; background: none; border-radius: .5rem; color: var(--muted); font-size: .85rem; font-weight: 600; text-align: center; text-decoration: none; }
nav [aria-current="true"] { background: var(--tint); color: var(--accent); }
footer { display: flex; flex-wrap: wrap; justify-content: center; gap: .5rem 1.5rem; padding-bottom: 2rem; color: var(--muted); font-size: .875rem; }

main, .body, .summary, form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; align-content: start; }
main { padding-block: 1.5rem 2rem; }
main.narrow { max-width: 36rem; }
.lead > * + * { margin-top: .5rem; }
.lead > :is(.alert, .note) { margin-top: 1rem; }
@media (min-width: 52rem) {
  main { padding-top: 2.5rem; }
  main.wide { grid-template-columns: minmax(0, 5fr) minmax(0, 4fr); gap: 1.5rem; }
  .wide .lead { grid-column: 1 / -1; }
  .wide .body { grid-area: 2 / 1; }
  .wide .summary { grid-area: 2 / 2; }
}
.card { min-width: 0; padding: 1.15rem; border: 1px solid var(--rule); border-radius: .9rem; background: var(--card); }
.card > * + * { margin-top: .9rem; }
.card > h2 + .muted { margin-top: .15rem; }
legend { float: left; width: 100%; margin-bottom: .75rem; padding: 0; }
legend + * { clear: both; }
legend small { display: inline; margin-left: .35rem; }
.alert, .note { padding: .9rem 1rem; border-left: .3rem solid var(--accent); border-radius: .5rem; background: var(--tint); }
.alert { border-color: var(--bad); background: var(--bad-tint); }
.alert a { color: var(--bad); font-weight: 600; }
.alert ul { padding-left: 1.1rem; }
.alert li { margin-top: .4rem; }

.legs, .tickets { padding: 0; list-style: none; }
.legs > * + * { margin-top: .75rem; }
.ride { position: relative; }
.halt { position: relative; display: grid; grid-template-columns: 5rem 1fr; font-weight: 600; }
.halt b { font-variant-numeric: tabular-nums; }
.halt::after { content: ""; position: absolute; top: .35rem; left: 3.6rem; width: .75rem; height: .75rem; box-sizing: border-box; border: 2px solid var(--accent); border-radius: 50%; background: var(--card); }
.service, .walk { position: relative; padding: .45rem 0 .55rem 5rem; color: var(--muted); font-size: .9rem; }
.halt:first-child::before, .service::before { content: ""; position: absolute; top: .7rem; bottom: 0; left: calc(3.975rem - 1px); border-left: 2px solid var(--accent); }
.service::before { top: 0; bottom: -.5rem; }
.walk { padding-block: 0; }
.line, .status { display: inline-block; padding: .1rem .5rem; border-radius: .4rem; background: var(--tint); color: var(--accent); font-size: .85rem; font-weight: 700; }
.uncovered { display: block; margin-top: .4rem; padding: .3rem .5rem; border-radius: .4rem; background: var(--warn-tint); color: var(--warn); }

table { width: 100%; border-collapse: collapse; }
th, td { padding: .35rem 0; vertical-align: top; font-weight: 400; text-align: left; }
td { padding-left: 1rem; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
tfoot th, tfoot td, .total { padding-top: .7rem; border-top: 1px solid var(--rule); font-size: 1.15rem; font-weight: 700; }
.total, .split { display: flex; align-items: start; justify-content: space-between; gap: 1rem; }
dt { font-weight: 600; }
dd + dt { margin-top: .6rem; }

.field > label:not(.tick) { display: block; font-weight: 600; }
.field > input, select { width: 100%; height: 2.9rem; margin-top: .3rem; padding: 0 .75rem; border: 1px solid var(--edge); border-radius: .55rem; background: var(--card); color: inherit; font: inherit; }
input, select { scroll-margin-top: 6rem; }
.field > [aria-invalid] { border: 2px solid var(--bad); }
.fault { display: block; margin-block: .15rem; color: var(--bad); font-size: .9rem; }
.tick { display: flex; gap: .75rem; cursor: pointer; }
.tick input { flex: none; width: 1.5rem; height: 1.5rem; accent-color: var(--accent); }
.legal { display: flex; flex-wrap: wrap; gap: .25rem 1rem; margin: .4rem 0 0 2.25rem; font-size: .9rem; }
button, .button { display: block; width: 100%; padding: .8rem 1rem; border: 1px solid transparent; border-radius: .6rem; background: var(--accent); color: var(--on-accent); font: inherit; font-weight: 700; text-align: center; text-decoration: none; cursor: pointer; }
button:hover, .button:hover { filter: brightness(1.08); }
.quiet { border-color: var(--edge); background: none; color: var(--accent); }
.danger { background: var(--bad); }
.actions { display: flex; flex-wrap: wrap; gap: .6rem; }
.actions > * { flex: 1 1 auto; width: auto; }

.tickets li { padding-bottom: 1rem; border-bottom: 1px dashed var(--edge); }
.tickets li + li { padding-top: 1rem; }
.tickets li > * + * { margin-top: .6rem; }
.status { flex: none; }
.status.valid { background: var(--good-tint); color: var(--good); }
.status.refunded, .status.expired { background: var(--page); color: var(--muted); }
.track { height: .35rem; border-radius: 1rem; background: linear-gradient(var(--accent) 0 0) 0 / 30% no-repeat var(--tint); }
@media (prefers-reduced-motion: no-preference) { .track { animation: shuttle 1s ease-in-out infinite alternate; } }
@keyframes shuttle { to { background-position: 100%; } }
`;
