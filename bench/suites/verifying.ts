import { withApp } from '../app';
import { eventOf } from '../load';
import { interleaved, times, whole } from '../numbers';

const SLICES = 31;

export async function verifying({ table }) {
  const row = table('body', '`verify`, calls/s', '`constructEvent`', 'ratio');
  for (const kilobytes of [1, 64]) {
    const event = eventOf(kilobytes * 1024);
    const [ours, theirs] = await withApp('verifiers.both', {}, ({ ask }) => {
      const slice = (name) => async () => ({ perSecond: await ask('perSecond', name, event) });
      return interleaved([slice('product'), slice('stripe')], SLICES);
    });
    row(
      `${kilobytes} KB`,
      whole(ours.perSecond),
      whole(theirs.perSecond),
      times(ours.perSecond / theirs.perSecond),
    );
  }
}
