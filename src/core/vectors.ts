export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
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
