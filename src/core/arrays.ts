export function last<T>(items: readonly T[]): T {
  return items[items.length - 1];
}

/** From 0 to 1, and 0 of no items. */
export function share<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return mean(items, holds);
}

// Each of these is 0 of no items.
export function mean<T>(items: readonly T[], value: (item: T) => number | boolean): number {
  return items.length && items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;
}

export function most<T>(items: readonly T[], value: (item: T) => number): number {
  return items.length && items.reduce((top, item) => Math.max(top, value(item)), -Infinity);
}

export function least<T>(items: readonly T[], value: (item: T) => number): number {
  return -most(items, (item) => -value(item));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
