import { audit, violations } from '../chaos/audit.js';

const sent = ['a0', 'a1', 'a2', 'b0', 'b1'].map((id) => ({ id, key: id[0], turn: Number(id[1]) }));
const verdict = (effects, changes?) =>
  violations({
    ...audit(sent, effects.split(' ')),
    ...{ transactional: true, drained: true, reruns: 1, ...changes },
  });

it.each([
  ['b0 a0 a1 b1 a2', {}, []],
  ['a0 a2 b0 b1', {}, ['events lost']],
  ['a0 a2 a1 b0 b1', {}, ['keys out of order']],
  ['a0 a1 a0 a2 b0 b1', {}, ['effects repeated']],
  ['a0 a1 a0 a2 b0 b1', { transactional: false }, []],
  ['a0 a1 a2 b0 b1', { drained: false }, ['never drained']],
  ['a0 a1 a2 b0 b1', { reruns: 0 }, ['no fault met a running event']],
])('the chaos run judges the effects %s with %j as %j', (effects, changes, expected) => {
  expect(verdict(effects, changes)).toEqual(expected);
});
