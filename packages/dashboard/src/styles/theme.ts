/** A state or outcome class sets `--tone`, for marks, and `--ink`, for text on a tint of it. */
export const THEME = `
:root {
  --page: #f6f7f9; --card: #fff; --sunken: #f8f9fb; --line: #e3e6eb; --edge: #8b93a1;
  --text: #171b24; --muted: #5b6473; --accent: #4338ca; --solid: #4f46e5;
  --green: #0f6b47; --amber: #85500a; --red: #b42323; --blue: #1d55c4;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'Liberation Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1016; --card: #161a22; --sunken: #11151c; --line: #282e3a; --edge: #646e80;
    --text: #e8ebf1; --muted: #9aa4b5; --accent: #a9b1ff; --solid: #5a52ea;
    --green: #62d6a4; --amber: #f2bf63; --red: #ff9494; --blue: #8bb6ff;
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
.ignored { --tone: #4cb8d4; }
.rejected { --tone: #9b6cf0; }
`;
