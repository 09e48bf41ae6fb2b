export interface Names {
  /** Quoted, if one was given. */
  schema?: string;
  /** The table without its schema, unquoted. */
  bare: string;
  /** The events table, ready for a statement. */
  events: string;
  /** Ready for a statement once a suffix is added, which no reserved word has. */
  prefix: string;
}

export function namesOf(table: string): Names {
  const [bare = '', given] = table.split('.').reverse();
  const schema = given && `"${given}"`;
  const within = schema ? `${schema}.` : '';
  return { schema, bare, events: `${within}"${bare}"`, prefix: `${within}${bare}` };
}

/** Unix milliseconds. Unlike `now()`, it moves during a transaction. */
export const NOW = `floor(date_part('epoch', clock_timestamp()) * 1000)::bigint`;

/**
 * A function's plans are cached, often while the table is still empty. These settings, which last
 * only for the call, leave the planner nothing but the intended index.
 */
export const PLPGSQL = `LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s'`;
