import { script, type Script } from '../script.js';

/** Request: `{ create }`. Reply: 1 if the format version is now on record, or else 0. */
export const SET_UP: Script = script(/* lua */ `
if format then return 1 end
if not request.create then return 0 end

runEvenIfFull()
redis.call('HSET', SCOPE, 'format', FORMAT)
return 1
`);
