import { BASE } from './base.js';
import { EVENT } from './event.js';
import { OVERVIEW } from './overview.js';
import { THEME } from './theme.js';

export const STYLESHEET: string = THEME + BASE + OVERVIEW + EVENT;

/** Inline, for someone who may not load the stylesheet. It has no character that HTML would escape. */
export const BARE_STYLE: string =
  'body{max-width:30rem;margin:18vh auto;padding:0 1.5rem;font:1rem/1.5 system-ui,sans-serif}' +
  'h1{font-size:1.375rem;margin:0}p{opacity:.75}';

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect width="24" height="24" rx="6" fill="#4f46e5"/>
<path d="M5.5 13v4.5h13V13M12 5.5v8m-3.2-3 3.2 3.2 3.2-3.2" fill="none" stroke="#fff"
stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
