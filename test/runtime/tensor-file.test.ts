import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TensorFile, TensorsOnDisk } from '../../src/runtime/tensor-file';

it('reads from the disk the same arrays, and parts of them, as from memory', () => {
  const path = join(__dirname, '../../models/terms.safetensors');
  const whole = new TensorFile(readFileSync(path)).array('idf', 'F32');
  const onDisk = new TensorsOnDisk(() => path);
  expect(onDisk.array('idf', 'F32')).toEqual(whole);

  const ranges = [[3, 9], [0, 0], [whole.length - 2, whole.length], [1, 40]] as const; // prettier-ignore
  const parts = [];
  onDisk.forEachPart('idf', 'F32', ranges, (part, index) => (parts[index] = part.slice()));
  expect(parts).toEqual(ranges.map((range) => whole.slice(...range)));
});
