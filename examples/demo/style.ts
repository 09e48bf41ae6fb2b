import { styleText } from 'node:util';

const colours = process.stdout.isTTY && process.stdout.hasColors();
const style = (format: 'bold' | 'dim' | 'green' | 'red') => (text: string) =>
  colours ? styleText(format, text) : text;

export const bold = style('bold');
export const dim = style('dim');
export const green = style('green');
export const red = style('red');
