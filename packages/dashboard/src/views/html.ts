import { printable } from '@tmailr-webhook/core/internal';

/** Markup that `html` made. Only its type is exported, so no other code can vouch for a string. */
class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}
export type { Html };

export type Content = Html | string | number | false | undefined | Content[];

const MARKUP = /[&<>"']/g;
/** Lone surrogates and characters without width, which would make distinct ids look the same. */
const INVISIBLE = /[\p{Cs}\u00ad\u200b\u2060\ufeff]/gu;

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === undefined || content === false) return '';
  return printable(String(content))
    .replace(INVISIBLE, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(MARKUP, (it) => `&#${it.charCodeAt(0)};`);
}

/** Every value becomes visible text, in an element or a quoted attribute, unless `html` made it. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + render(values[index])).join(''));
}

/** For preformatted text, since a line break in a value is shown as an escape. */
export const NEWLINE: Html = new Html('\n');

export const joinLines = (lines: string[]): Content =>
  lines.map((line, index) => [index > 0 && NEWLINE, line]);
