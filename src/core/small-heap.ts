import { setFlagsFromString } from 'node:v8';

/**
 * Left alone, V8 lets a request's garbage pile up to four times what is in use, and the tensors that it holds with it.
 * This holds for the whole process, so it is for our own processes and not for a program that uses the API.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=60');
  setFlagsFromString('--semi-space-growth-factor=1');
}
