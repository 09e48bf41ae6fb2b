import { violations } from '../audit.js';
import { DATABASES } from '../databases.js';
import { deliverTo } from '../deliver.js';

export default {
  name: 'receiver',
  databases: Object.keys(DATABASES),
  run: (rig, size) => deliverTo('receiver.cjs', rig, size),
  judge: violations,
};
