import { closeSync, openSync, readSync } from 'node:fs';

const ARRAYS = { U8: Uint8Array, U16: Uint16Array, U32: Uint32Array, I32: Int32Array, F32: Float32Array };
type Arrays = { [Kind in keyof typeof ARRAYS]: InstanceType<(typeof ARRAYS)[Kind]> };
/** From the first to past the last. */
type Range = readonly [number, number];

/** The bytes that each array takes in a safetensors file. */
function layoutOf(read: (start: number, end: number) => Buffer): (name: string) => Range {
  const start = 8 + read(0, 4).readUInt32LE();
  const header = JSON.parse(read(8, start).toString()) as Record<string, { data_offsets: Range }>;
  return (name) => [start + header[name].data_offsets[0], start + header[name].data_offsets[1]];
}

function viewOf<Kind extends keyof Arrays>(bytes: Buffer, kind: Kind): Arrays[Kind] {
  const View = ARRAYS[kind];
  return new View(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length / View.BYTES_PER_ELEMENT) as Arrays[Kind];
}

/** The arrays of a safetensors file, as views of its bytes: nothing is parsed or copied. */
export class TensorFile {
  private readonly rangeOf: (name: string) => Range;

  constructor(private readonly bytes: Buffer) {
    this.rangeOf = layoutOf((start, end) => bytes.subarray(start, end));
  }

  array<Kind extends keyof Arrays>(name: string, kind: Kind): Arrays[Kind] {
    return viewOf(this.bytes.subarray(...this.rangeOf(name)), kind);
  }
}

/** The same for a file that stays on disk, as little of it is needed at a time. */
export class TensorsOnDisk {
  private readonly rangeOf: (name: string) => Range;

  /** @param verifiedPath is asked before each use, since the file may change while the program runs */
  constructor(private readonly verifiedPath: () => string) {
    this.rangeOf = this.withFile((file) => layoutOf((start, end) => bytesAt(file, start, end)));
  }

  array<Kind extends keyof Arrays>(name: string, kind: Kind): Arrays[Kind] {
    return this.withFile((file) => viewOf(bytesAt(file, ...this.rangeOf(name)), kind));
  }

  /** Each part overwrites the one before. */
  forEachPart<Kind extends keyof Arrays>(
    name: string,
    kind: Kind,
    parts: readonly Range[],
    use: (part: Arrays[Kind], index: number) => void,
  ): void {
    const [[start], size] = [this.rangeOf(name), ARRAYS[kind].BYTES_PER_ELEMENT];
    const room = Buffer.allocUnsafeSlow(size * parts.reduce((longest, [from, to]) => Math.max(longest, to - from), 0));
    this.withFile((file) =>
      parts.forEach(([from, to], index) =>
        use(viewOf(bytesAt(file, start + from * size, start + to * size, room), kind), index),
      ),
    );
  }

  private withFile<T>(use: (file: number) => T): T {
    const file = openSync(this.verifiedPath(), 'r');
    try {
      return use(file);
    } finally {
      closeSync(file);
    }
  }
}

function bytesAt(file: number, start: number, end: number, room = Buffer.allocUnsafeSlow(end - start)): Buffer {
  return room.subarray(0, readSync(file, room, 0, end - start, start));
}
