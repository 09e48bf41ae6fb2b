/** A state or outcome class sets `--tone`, for marks, and `--ink`, for text on a tint of it. */
const THEME = `
:root {
  --page: #f6f7f9; --card: #fff; --sunken: #f8f9fb; --line: #e3e6eb; --edge: #8b93a1;
  --text: #171b24; --muted: #5b6473; --accent: #4338ca; --solid: #4f46e5;
  --green: #0f6b47; --amber: #85500a; --red: #b42323; --blue: #1d55c4; --cyan: #0e6478;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'Liberation Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1016; --card: #161a22; --sunken: #11151c; --line: #282e3a; --edge: #646e80;
    --text: #e8ebf1; --muted: #9aa4b5; --accent: #a9b1ff; --solid: #5a52ea;
    --green: #62d6a4; --amber: #f2bf63; --red: #ff9494; --blue: #8bb6ff; --cyan: #7fd6ec;
  }
}
.done { --tone: #27a677; --ink: var(--green); }
.pending, .retry { --tone: #eba62b; --ink: var(--amber); }
.dead { --tone: #e5484d; --ink: var(--red); }
.running { --tone: #3f83f8; --ink: var(--blue); }
.accepted { --tone: color-mix(in srgb, #3f83f8 38%, var(--card)); }
.deferred { --tone: #c9b458; }
.superseded { --tone: #7fbfa6; --ink: var(--muted); }
.reused { --tone: #e06cb4; }
.duplicate { --tone: #8591a5; }
.ignored { --tone: #4cb8d4; --ink: var(--cyan); }
.rejected { --tone: #9b6cf0; }
`;

/** The frame, and the parts that every page uses. */
const BASE = `
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 0.875rem/1.5 -apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Arial, sans-serif; }
h1 { font-size: 1.375rem; line-height: 1.3; letter-spacing: -0.01em; }
h1 .muted { font-weight: 400; }
h2 { font-size: 0.9375rem; }
h1, h2, strong { font-weight: 600; }
ul, ol { list-style: none; padding: 0; }
a { color: var(--accent); text-underline-offset: 0.2em; }
a.quiet { color: inherit; text-decoration: none; }
a.quiet:hover { text-decoration: underline; }
code, pre { font-family: var(--mono); font-size: 0.93em; unicode-bidi: isolate; }
pre { white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { color: var(--muted); font-size: 0.75rem; font-weight: 500; text-align: left; white-space: nowrap; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.muted { color: var(--muted); }
.whole { display: inline-block; }
.note { font-size: 0.75rem; }
.wrap { max-width: 76rem; margin: 0 auto; padding: 0 1.5rem; }
main.wrap { padding-block: 1.5rem 3rem; }
main, .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; align-content: start; }
.columns { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 1fr); gap: 1rem; }
.columns.even { grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); }
mark { padding: 0 0.125rem; border-radius: 0.25rem; color: var(--text); background: color-mix(in srgb, #eba62b 35%, var(--card)); }
.skip { position: absolute; top: 0.5rem; left: 0.5rem; }
.skip:not(:focus) { top: -5rem; }

.top { background: var(--card); border-bottom: 1px solid var(--line); }
.top .wrap { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.75rem; }
.top a { text-decoration: none; padding: 0.875rem 0; }
.brand { display: flex; gap: 0.5rem; color: inherit; font-size: 1rem; font-weight: 600; }
.top nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin-bottom: -1px; }
.top nav a { color: var(--muted); font-weight: 500; line-height: 1.5rem; border-bottom: 2px solid transparent; }
.top nav a:hover { color: var(--text); }
.top nav [aria-current='true'] { color: var(--text); border-color: var(--accent); }
.viewer { margin-left: auto; padding: 0.5rem 0; }
.viewer bdi { color: var(--text); font-weight: 600; }

.title, .spread, .card > header, .card > footer { display: flex; flex-wrap: wrap; align-items: center;
  justify-content: space-between; gap: 0.25rem 1rem; }
.title { row-gap: 0.75rem; }
.actions { display: flex; flex-wrap: wrap; gap: 0.5rem; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 0.75rem; }
section.card { display: flex; flex-direction: column; overflow: hidden; }
.card > header { padding: 0.875rem 1.25rem; }
.card > footer { padding: 0.75rem 1.25rem; border-top: 1px solid var(--line); }
.explanation { padding: 0.75rem 1.25rem; }
.inset { padding: 0 1.25rem 1rem; }
.empty { margin: auto; padding: 2rem 1.25rem 2.75rem; text-align: center; }
.empty p { max-width: 26rem; margin-top: 0.25rem; color: var(--muted); }
.dialog { display: grid; gap: 0.875rem; width: min(100%, 34rem); margin: 6vh auto 0; padding: 1.75rem; }
.dialog .actions { justify-content: flex-end; margin-top: 0.5rem; }

.button, input, select { height: 2.25rem; padding: 0 0.75rem; border: 1px solid var(--edge);
  border-radius: 0.5rem; background: var(--card); color: inherit; font: inherit; }
.button { display: inline-flex; align-items: center; padding: 0 0.875rem; font-weight: 500;
  border-color: color-mix(in srgb, var(--edge) 50%, var(--card));
  text-decoration: none; white-space: nowrap; cursor: pointer; }
.button:hover { border-color: var(--edge); background: var(--sunken); }
.button.danger { --solid: #c92a2a; color: var(--red); }
.button.primary { background: var(--solid); border-color: transparent; color: #fff; }
.button.primary:hover { background: color-mix(in srgb, var(--solid) 85%, #000); }

.badge, .notice { color: var(--ink); background: color-mix(in srgb, var(--tone) 14%, var(--card)); font-weight: 500; }
.badge { display: inline-block; padding: 0.125rem 0.625rem; border-radius: 1rem; font-size: 0.75rem; white-space: nowrap; }
.notice { padding: 0.75rem 1.25rem; border-radius: 0.75rem; border: 1px solid color-mix(in srgb, var(--tone) 40%, var(--card)); }
.pauses { display: grid; gap: 0.5rem; padding-block: 0.5rem; font-weight: 400; }
.pauses .muted { color: inherit; }
.pauses .button { color: var(--text); }
.switcher { display: flex; gap: 0.125rem; padding: 0.125rem; width: fit-content; border: 1px solid var(--line);
  border-radius: 0.5rem; background: var(--sunken); }
.switcher a { padding: 0.25rem 0.75rem; border-radius: 0.375rem; color: var(--muted); text-decoration: none; }
.switcher [aria-current='true'] { background: var(--card); color: var(--text); font-weight: 600; box-shadow: 0 0 0 1px var(--edge); }
.key::before { content: ''; display: inline-block; width: 0.625em; height: 0.625em; margin-right: 0.5em;
  border-radius: 50%; background: var(--tone); }

@media (max-width: 56rem) {
  .columns { grid-template-columns: minmax(0, 1fr); }
}
@media (max-width: 44rem) {
  .wrap { padding: 0 0.875rem; }
  .button, input, select { height: 2.75rem; }
  .switcher a { padding-block: 0.5rem; }
  /* Any smaller, and iOS zooms in on focus. */
  input, select { font-size: 1rem; }
}
`;

/** The counts, the chart, the rejections, the groups and the list. */
const OVERVIEW = `
.tiles { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 1rem; }
.tile { display: grid; align-content: start; padding: 0.875rem 1.25rem; color: inherit; text-decoration: none; }
.tile:hover { border-color: var(--edge); }
.tile[aria-current='true'] { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
.tile .key { font-weight: 500; }
.tile strong { font-size: 1.875rem; line-height: 1.35; letter-spacing: -0.02em; }
.tile .muted { font-size: 0.8125rem; }
.tile.dead.some strong { color: var(--ink); }

.chart { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.625rem; padding: 0.375rem 1.25rem 0.875rem; font-size: 0.75rem; }
.plot { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.375rem 0.5rem; color: var(--muted); }
.plot svg { width: 100%; height: 9.5rem; overflow: visible; }
.plot path { stroke: var(--line); vector-effect: non-scaling-stroke; }
.plot rect { fill: var(--tone); shape-rendering: crispEdges; }
.plot g:hover { opacity: 0.7; }
.x, .y { display: flex; justify-content: space-between; white-space: nowrap; }
.x { grid-column: 2; flex-wrap: wrap; column-gap: 0.5rem; }
.y { flex-direction: column; text-align: right; line-height: 0; }
.legend { display: flex; flex-wrap: wrap; gap: 0.25rem 1rem; }
.legend .key::before { width: 0.8em; height: 0.8em; border-radius: 2px; }
summary { width: fit-content; padding: 0.1875rem 0; color: var(--muted); cursor: pointer; }
.scroll { max-height: 14rem; overflow: auto; }
.scroll :is(th, td) { padding: 0.25rem 0.5rem; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--line); }

.causes { flex: 1 1 14rem; overflow: auto; outline-offset: -2px; }
.causes li { padding: 0.625rem 1.25rem; border-top: 1px solid var(--line); }
.handlers { flex: none; max-height: 14rem; }
.causes .muted { font-size: 0.75rem; }

.groups li { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 1rem; padding: 0.75rem 1.25rem; border-top: 1px solid var(--line); }
.groups li > :first-child { flex: 1 1 18rem; min-width: 0; }
.groups .muted { font-size: 0.75rem; }

.filters { display: flex; flex-wrap: wrap; align-items: end; gap: 0.75rem; padding: 0 1.25rem 1rem; }
.filters > :not(.actions) { flex: 1 1 8rem; min-width: 0; }
.filters > .search { flex-basis: 100%; }
.filters > .time { flex: 1 1 12rem; }
.filters > details:not(.actions) { flex-basis: 100%; }
.filters .filters { padding: 0.5rem 0 0; }
.query { padding-top: 0.875rem; }
.query .filters > .search { flex: 1 1 14rem; }
.filters label { display: block; color: var(--muted); font-size: 0.75rem; }
.filters :is(input, select) { width: 100%; margin-top: 0.25rem; color: var(--text); font-size: 0.875rem; }
.caveats { display: grid; gap: 0.25rem; }
::placeholder { color: var(--muted); opacity: 1; }
.filters ~ .empty { width: 100%; border-top: 1px solid var(--line); padding-top: 2.75rem; }
.filters ~ .empty p { margin-inline: auto; }

.wide { overflow-x: auto; }
/* A cell is as wide as its longest word, unless that is marked as too long. */
.events { overflow-wrap: break-word; }
.events :is(.long, .remark) { overflow-wrap: anywhere; }
.events :is(th, td) { padding: 0.625rem 0.75rem; border-top: 1px solid var(--line); vertical-align: baseline; }
.events th { padding-block: 0.5rem; background: var(--sunken); }
.events tr > :first-child { width: 1%; padding-left: 1.25rem; }
.events tr > :last-child { padding-right: 1.25rem; }
.events tbody tr:hover { background: var(--sunken); }
.events td:not(.id) { min-width: 6rem; }
.events .id { width: 38%; }
.events .id a:not(:hover) { text-decoration: none; }
.events .remark { font-size: 0.75rem; }
.events .figure .note { display: block; }
.events .figure { color: var(--muted); text-align: right; white-space: nowrap; }

@media (max-width: 56rem) {
  .causes { flex: none; max-height: 20rem; }
  .tiles { display: flex; flex-wrap: wrap; gap: 0.625rem; }
  .tile { flex: 1 1 8.5rem; padding: 0.75rem 0.875rem; }
  .tile .muted { font-size: 0.75rem; }
  .events thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .events, .events tbody { display: block; }
  .events tbody tr { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.25rem 0.75rem;
    padding: 0.75rem 1.25rem; border-top: 1px solid var(--line); }
  .events tbody tr > td:nth-child(n) { width: auto; min-width: 0; padding: 0; border: 0; }
  .events td:not(.id) { font-size: 0.75rem; }
  .events .figure .note { display: inline; }
  .events .id { flex-basis: 100%; order: -1; }
  .events .id a { display: block; padding: 0.125rem 0; }
  .events [data-label]::before { content: attr(data-label) ' '; }
}
@media (max-width: 44rem) {
  .compact .tile { display: flex; flex: 1 1 auto; align-items: baseline; gap: 0.5rem; padding: 0.625rem 0.75rem; }
  .compact .tile strong { font-size: 1rem; }
  .compact .tile .muted { display: none; }
  .filters :is(input, select) { font-size: 1rem; }
  .filters > .actions { flex-basis: 100%; }
  .filters .button { flex: 1; justify-content: center; }
}
`;

/** One event's page. */
const EVENT = `
.back { width: fit-content; margin-bottom: -0.5rem; padding: 0.125rem 0; }
a.back { color: var(--muted); }
.name { display: flex; flex-wrap: wrap; align-items: center; gap: 0.25rem 0.75rem; min-width: 0; }
.facts div { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); gap: 0.75rem; align-items: baseline;
  padding: 0.5rem 1.25rem; border-top: 1px solid var(--line); font-size: 0.8125rem; }
.facts dt { color: var(--muted); }
.dialog .facts div { padding-inline: 0; }
.timeline li { display: grid; gap: 0.375rem; padding: 0.75rem 1.25rem; border-top: 1px solid var(--line); }
.timeline strong { margin-right: 0.375rem; }
.quote { padding: 0.5rem 0.75rem; border-radius: 0.5rem; background: var(--sunken); }
.quote.dead { color: var(--ink); background: color-mix(in srgb, var(--tone) 8%, var(--card)); }
.payload { max-height: 40rem; overflow: auto; padding: 1rem 1.25rem; border-top: 1px solid var(--line);
  background: var(--sunken); color: var(--muted); line-height: 1.6; outline-offset: -2px; }
.payload span { unicode-bidi: isolate; }
.payload .property { color: var(--text); }
.payload .string { color: var(--green); }
.payload .literal { color: var(--blue); }

@media (min-width: 56.01rem) {
  .columns.loose { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
}
`;

export const STYLESHEET: string = THEME + BASE + OVERVIEW + EVENT;

/** Inline, for someone who may not load the stylesheet. It has no character that HTML would escape. */
export const BARE_STYLE: string =
  'body{max-width:30rem;margin:18vh auto;padding:0 1.5rem;font:1rem/1.5 system-ui,sans-serif}' +
  'h1{font-size:1.375rem;margin:0}p{opacity:.75}';

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect width="24" height="24" rx="6" fill="#4f46e5"/>
<path d="M5.5 13v4.5h13V13M12 5.5v8m-3.2-3 3.2 3.2 3.2-3.2" fill="none" stroke="#fff"
stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
