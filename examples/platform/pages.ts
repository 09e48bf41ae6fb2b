import { type Endpoint, EVENT_TYPES } from './webhooks.js';

const escape = (text: string) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const page = (body: string) => `<!doctype html><html lang="en"><title>Webhooks</title>
  <style>body { font: 16px/2 system-ui; max-width: 46em; margin: 2em auto } section form { display: inline }
  section { border: 1px solid #bbb; border-radius: 8px; padding: 1em; margin: 1em 0; overflow-wrap: anywhere }</style>
  <h1>Webhooks</h1>${body}`;

const form = (action: string, button: string, fields = '') =>
  `<form method="post" action="${action}">${fields} <button>${button}</button></form>`;
const field = (label: string, name: string, type: string) =>
  `<label>${label} <input name="${name}" type="${type}" ${type === 'checkbox' ? '' : 'required'}></label> `;

export const signUpPage = page(form('/sign-up', 'Sign up', field('Email', 'email', 'email')));
export const problemPage = (message: string) =>
  page(`<p role="alert">${escape(message)}</p><a href="/webhooks">Back</a>`);

const section = ({ id, url, types, secret, paused }: Endpoint) => `<section>
  <strong>${escape(url)}</strong> · <a href="/log/?tenant=${id}">Log</a><br>
  Gets ${types.join(', ') || 'only tests'}, signed with <code>${secret}</code><br>
  ${paused ? `<mark>Paused after three days of failures.</mark> ${form(`/endpoints/${id}/resume`, 'Resume and catch up')}<br>` : ''}
  ${form(`/endpoints/${id}/test`, 'Send a test')} ${form(`/endpoints/${id}/rotate`, 'Rotate the secret')}
  ${form(`/endpoints/${id}/resend`, 'Resend', field('What failed since', 'since', 'date'))}</section>`;

const choices = EVENT_TYPES.map((type) => field(type, type, 'checkbox')).join('');

export const portalPage = (endpoints: Endpoint[]) =>
  page(`${endpoints.map(section).join('')}
    <h2>Add an endpoint</h2>${form('/endpoints', 'Add', field('URL', 'url', 'url') + choices)}
    <h2>Make an invoice</h2>${form('/invoices', 'Create', field('Total', 'total', 'number') + field('Paid', 'paid', 'checkbox'))}`);
