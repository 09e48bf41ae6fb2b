import { remove } from '../lists.js';
import type { Job } from './job.js';

/** The jobs whose handlers are running. One timer serves all their time limits. */
export class Running {
  readonly #jobs: Job[] = [];
  #timer?: NodeJS.Timeout;
  #timerAt = Infinity;

  /** The job has just started. */
  add(job: Job): void {
    this.#jobs.push(job);
    this.#watch(job);
  }

  delete(job: Job): void {
    remove(this.#jobs, job);
    if (this.#jobs.length > 0) return;
    clearTimeout(this.#timer);
    this.#timerAt = Infinity;
  }

  handBack(): void {
    for (const job of [...this.#jobs]) job.handBack();
  }

  #watch({ timesOutAt }: Job): void {
    if (timesOutAt >= this.#timerAt) return;
    clearTimeout(this.#timer);
    this.#timerAt = timesOutAt;
    const ms = Math.max(1, Math.ceil(timesOutAt - performance.now()));
    this.#timer = setTimeout(() => this.#timeOut(), ms).unref();
  }

  #timeOut(): void {
    const now = Math.max(this.#timerAt, performance.now());
    this.#timerAt = Infinity;
    for (const job of this.#jobs.filter(({ timesOutAt }) => timesOutAt <= now)) job.timeOut();
    for (const job of this.#jobs) this.#watch(job);
  }
}
