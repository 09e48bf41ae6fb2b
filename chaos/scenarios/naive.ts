import { deliverTo } from '../deliver.js';

/** The control. If this loses nothing, the harness proves nothing. */
export default {
  name: 'naive recipe',
  databases: ['Redis'],
  run: (rig, size) => deliverTo('naive.cjs', rig, size),
  judge: ({ lost }) => (lost > 0 ? [] : ['the harness saw no loss']),
  passed: 'loses, as it should',
};
