import fc from 'fast-check';
import { Roster } from '../src/roster';

test('a roster holds what a Set would, through any run of arrivals and departures', () => {
  // A number takes that seat out, perhaps for the second time. Null adds a member.
  const steps = fc.array(fc.option(fc.nat(12), { freq: 2 }), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(steps, (steps) => {
      const roster = new Roster();
      const model = new Set();
      const seats = [];
      for (const step of steps) {
        if (step === null) {
          model.add(seats.length);
          seats.push(roster.add(seats.length));
        } else if (step < seats.length) {
          expect(roster.remove(seats[step])).toBe(model.delete(step));
        }
        expect(roster.size).toBe(model.size);
        expect(new Set(roster.seats().map((seat) => seat.member))).toEqual(model);
      }
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('members may leave while the seats are read', () => {
  const roster = new Roster();
  for (const member of 'abcd') roster.add(member);
  const left = [];
  for (const seat of roster.seats()) if (roster.remove(seat)) left.push(seat.member);
  expect([left, roster.size]).toEqual([[...'abcd'], 0]);
});
