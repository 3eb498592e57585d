export function dot(a: Float32Array, b: Float32Array): number {
  // Four sums, so that no addition waits for the one before.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (; i + 3 < a.length; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < a.length; i++) first += a[i] * b[i];
  return first + second + third + fourth;
}

/** Adds to `sum` the row of its size that begins at `start`. */
export function addRow(sum: Float32Array, rows: Float32Array, start: number, weight = 1): void {
  for (let i = 0; i < sum.length; i++) sum[i] += rows[start + i] * weight;
}

/** 1 for a vector of zeros, so that it can be divided by. */
export function lengthOf(vector: Float32Array): number {
  return Math.sqrt(dot(vector, vector)) || 1;
}

/** In place. */
export function toUnitLength(vector: Float32Array): Float32Array {
  const length = lengthOf(vector);
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}
