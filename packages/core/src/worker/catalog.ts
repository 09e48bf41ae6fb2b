import type { StandardSchemaV1 } from '@standard-schema/spec';
import { invalidOptions, WebhookError } from '../errors.js';
import type { Handler, HandlerContext, WebhookEvent } from '../event.js';
import { demand, isRecord } from '../options/checks.js';

const MAX_ISSUES = 5;

// Maps, so that a type named like a member of Object.prototype is a type like any other.
function mapOf<T>(
  name: string,
  record: unknown,
  expected: string,
  fits: (value: unknown) => boolean,
) {
  if (record === undefined) return undefined;
  const entries = isRecord(record) ? Object.entries(record) : [];
  demand(entries.length > 0, name, `an object that gives at least one event type ${expected}`);
  for (const [type, value] of entries) demand(fits(value), `${name}['${type}']`, expected);
  return new Map(entries as [string, T][]);
}

const isSchema = (value: unknown): boolean =>
  typeof (value as Partial<StandardSchemaV1> | null)?.['~standard']?.validate === 'function';

function describeIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
  return `${['payload', ...keys].join('.')}: ${message}`;
}

/** The `events` and `handlers` options: which types are wanted, their schemas and their handlers. */
export class Catalog {
  readonly #schemas?: Map<string, StandardSchemaV1>;
  readonly #handlers?: Map<string, Handler>;
  #background?: Handler;

  constructor({ events, handlers }: { events?: unknown; handlers?: unknown }) {
    this.#schemas = mapOf('events', events, 'a Standard Schema (zod, valibot, arktype)', isSchema);
    this.#handlers = mapOf('handlers', handlers, 'a function', (fn) => typeof fn === 'function');
    if (this.#schemas?.has('*')) {
      throw invalidOptions(
        "`events` cannot list '*'. To take other types, add a '*' to `handlers`.",
      );
    }
    for (const type of this.#handlers?.keys() ?? []) {
      if (type === '*' || this.#isListed(type)) continue;
      throw invalidOptions(`\`handlers['${type}']\` would never run. Add that type to \`events\`.`);
    }
  }

  get hasHandlers(): boolean {
    return this.#handlers !== undefined || this.#background !== undefined;
  }

  setBackground(handler: Handler): void {
    demand(typeof handler === 'function', '.background(handler)', 'given a function');
    if (this.hasHandlers) {
      throw invalidOptions(
        'This receiver already has its handlers. Use `handlers`, or call `.background` once.',
      );
    }
    this.#background = handler;
  }

  wants(type: string): boolean {
    return this.#handlers ? this.#handlerFor(type) !== undefined : this.#isListed(type);
  }

  hasSchema(type: string): boolean {
    return this.#schemas?.has(type) ?? false;
  }

  /** The payload after its schema. Throws `schema_mismatch`. */
  async validate({ type, payload }: WebhookEvent): Promise<unknown> {
    const schema = this.#schemas?.get(type);
    if (!schema) return payload;
    const result = await schema['~standard'].validate(payload);
    if (!result.issues) return result.value;
    throw new WebhookError(
      'schema_mismatch',
      'The payload does not match the schema for its type.',
      {
        hint: result.issues.slice(0, MAX_ISSUES).map(describeIssue).join('; '),
      },
    );
  }

  readonly handle = async (event: WebhookEvent, context: HandlerContext): Promise<void> => {
    const handler = this.#handlerFor(event.type);
    if (!handler) throw new WebhookError('no_handler', 'This process has no handler for the type.');
    if (this.hasSchema(event.type)) event.payload = await this.validate(event);
    await handler(event, context);
  };

  #isListed(type: string): boolean {
    return this.#schemas?.has(type) ?? true;
  }

  #handlerFor(type: string): Handler | undefined {
    if (this.#handlers) return this.#handlers.get(type) ?? this.#handlers.get('*');
    return this.#isListed(type) ? this.#background : undefined;
  }
}
