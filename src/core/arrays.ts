export function last<T>(items: readonly T[]): T {
  return items[items.length - 1];
}

/** From 0 to 1, and 0 of no items. */
export function share<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return items.filter(holds).length / Math.max(1, items.length);
}
