import * as otel from '@opentelemetry/api';
import type { WebhookEvent } from '../event.js';

const LIBRARY = 'tmailr-webhook';
const SECONDS = {
  unit: 's',
  advice: { explicitBucketBoundaries: [0.001, 0.005, 0.025, 0.1, 0.25, 1, 3, 10, 30, 120, 300] },
};

export interface Backlog {
  pending: number;
  dead: number;
  oldestSeconds: number;
}

interface Instruments {
  outcomes: otel.Counter;
  answer: otel.Histogram;
  handler: otel.Histogram;
  stop(): void;
}

/**
 * Spans and metrics through `@opentelemetry/api`. Metric labels come only from the receiver's name
 * and fixed lists: a sender's ids, types and tenants go on spans alone.
 */
export class Telemetry {
  readonly #labels: otel.Attributes;
  readonly #tracer = otel.trace.getTracer(LIBRARY);
  #backlog?: () => Promise<Backlog>;
  #provider?: otel.MeterProvider;
  #instruments?: Instruments;
  #closed = false;

  constructor(name: string) {
    this.#labels = { 'webhook.name': name };
  }

  watch(backlog: () => Promise<Backlog>): void {
    this.#backlog = backlog;
    this.#meter();
  }

  count(outcome: string, code?: string): void {
    this.#meter()?.outcomes.add(1, { ...this.#labels, outcome, ...(code && { code }) });
  }

  answered(startedAt: number, status: number): void {
    this.#meter()?.answer.record((performance.now() - startedAt) / 1000, {
      ...this.#labels,
      status,
    });
  }

  handled(durationMs: number, outcome: string): void {
    this.#meter()?.handler.record(durationMs / 1000, { ...this.#labels, outcome });
  }

  /** Runs `work` in a span, which a rejection marks as failed. With no SDK, it only runs `work`. */
  trace<T>(name: string, work: () => Promise<T>, event?: WebhookEvent): Promise<T> {
    const span = this.#tracer.startSpan(name, event && { kind: otel.SpanKind.CONSUMER });
    if (!span.isRecording()) return work();
    span.setAttributes(this.#labels);
    if (event) describe(span, event);
    return otel.context
      .with(otel.trace.setSpan(otel.context.active(), span), work)
      .catch((error: unknown) => {
        span.setStatus({ code: otel.SpanStatusCode.ERROR });
        throw error;
      })
      .finally(() => span.end());
  }

  /** Notes a request's outcome on its span. */
  annotate(outcome: string, event?: WebhookEvent): void {
    const span = otel.trace.getActiveSpan();
    span?.setAttribute('webhook.outcome', outcome);
    if (span && event) describe(span, event);
  }

  close(): void {
    this.#closed = true;
    this.#instruments?.stop();
  }

  /** Unlike a tracer, a meter does not follow an SDK that is registered later. */
  #meter(): Instruments | undefined {
    const provider = otel.metrics.getMeterProvider();
    if (provider !== this.#provider && !this.#closed) {
      this.#provider = provider;
      this.#instruments?.stop();
      const meter = provider.getMeter(LIBRARY);
      this.#instruments = meter === otel.createNoopMeter() ? undefined : this.#instrument(meter);
    }
    return this.#instruments;
  }

  #instrument(meter: otel.Meter): Instruments {
    const size = meter.createObservableGauge('webhook.backlog', {
      description: 'Pending and dead events',
    });
    const age = meter.createObservableGauge('webhook.backlog.age', {
      description: 'Age of the oldest pending event',
      unit: 's',
    });
    const observe: otel.BatchObservableCallback = async (result) => {
      // A store that is down leaves a gap in the gauges, and the other metrics still go out.
      const backlog = await this.#backlog?.().catch(() => undefined);
      if (!backlog) return;
      result.observe(size, backlog.pending, { ...this.#labels, state: 'pending' });
      result.observe(size, backlog.dead, { ...this.#labels, state: 'dead' });
      result.observe(age, backlog.oldestSeconds, this.#labels);
    };
    meter.addBatchObservableCallback(observe, [size, age]);
    return {
      outcomes: meter.createCounter('webhook.outcomes', {
        description: 'Outcomes, and rejections by code',
      }),
      answer: meter.createHistogram('webhook.answer.duration', {
        description: 'Time to answer',
        ...SECONDS,
      }),
      handler: meter.createHistogram('webhook.handler.duration', {
        description: 'Time in handlers',
        ...SECONDS,
      }),
      stop: () => meter.removeBatchObservableCallback(observe, [size, age]),
    };
  }
}

function describe(span: otel.Span, { id, type, tenant }: WebhookEvent): void {
  span.setAttributes({ 'webhook.id': id, 'webhook.type': type, 'webhook.tenant': tenant });
}
