/** A store whose queue has some of its operations replaced. */
export const withQueue = (store, operations) => ({
  ...store,
  queue: { ...store.queue, ...operations },
});
