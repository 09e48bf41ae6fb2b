/**
 * @internal Work in progress is kept in arrays. V8 links the tables that a busy `Set` outgrows, which keeps
 * whole events alive until a full collection.
 */
export function remove<Item>(list: Item[], item: Item): void {
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
}
