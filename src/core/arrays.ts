export function last<T>(items: readonly T[]): T {
  return items[items.length - 1];
}

/** From 0 to 1, and 0 of no items. */
export function share<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return mean(items, holds);
}

// Each of these is 0 of no items.
export function mean<T>(items: readonly T[], value: (item: T) => number | boolean): number {
  let total = 0;
  for (const item of items) total += +value(item);
  return items.length && total / items.length;
}

export function most<T>(items: readonly T[], value: (item: T) => number): number {
  let top = -Infinity;
  for (const item of items) top = Math.max(top, value(item));
  return items.length && top;
}

export function least<T>(items: readonly T[], value: (item: T) => number): number {
  let bottom = Infinity;
  for (const item of items) bottom = Math.min(bottom, value(item));
  return items.length && bottom;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
