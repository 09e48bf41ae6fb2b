import { script, type Script } from '../script.js';

/** Reply: the lanes whose earliest record is due. */
export const DUE_LANES: Script = script(/* lua */ `
return redis.call('ZRANGEBYSCORE', LANES, '-inf', now)
`);
