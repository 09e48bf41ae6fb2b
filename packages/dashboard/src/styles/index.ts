import { BASE } from './base.js';
import { EVENT } from './event.js';
import { OVERVIEW } from './overview.js';
import { THEME } from './theme.js';

export const STYLESHEET: string = THEME + BASE + OVERVIEW + EVENT;

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect width="24" height="24" rx="6" fill="#4f46e5"/>
<path d="M5.5 13v4.5h13V13M12 5.5v8m-3.2-3 3.2 3.2 3.2-3.2" fill="none" stroke="#fff"
stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
