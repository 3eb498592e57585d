const ARRAYS = { U8: Uint8Array, U16: Uint16Array, U32: Uint32Array, I32: Int32Array, F32: Float32Array };
type Arrays = { [Kind in keyof typeof ARRAYS]: InstanceType<(typeof ARRAYS)[Kind]> };

/** The arrays of a safetensors file, as views of its bytes: nothing is parsed or copied. */
export class TensorFile {
  private readonly header: Record<string, { data_offsets: [number, number] }>;
  private readonly start: number;

  constructor(private readonly bytes: Buffer) {
    this.start = 8 + bytes.readUInt32LE(0);
    this.header = JSON.parse(bytes.toString('utf8', 8, this.start)) as typeof this.header;
  }

  array<Kind extends keyof Arrays>(name: string, kind: Kind): Arrays[Kind] {
    const [first, end] = this.header[name].data_offsets;
    const View = ARRAYS[kind];
    const offset = this.bytes.byteOffset + this.start + first;
    return new View(this.bytes.buffer as ArrayBuffer, offset, (end - first) / View.BYTES_PER_ELEMENT) as Arrays[Kind];
  }
}
