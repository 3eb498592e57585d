const LINE_FEED = 0x0a;

/** The lines of a UTF-8 file, left as bytes until one is asked for: as strings they take four times the memory. */
export class Lines {
  readonly length: number;
  private readonly starts: Uint32Array;

  constructor(private readonly bytes: Buffer) {
    const starts = [0];
    for (let at = 0; at < bytes.length; at++) if (bytes[at] === LINE_FEED) starts.push(at + 1);
    this.length = starts.length;
    this.starts = Uint32Array.from(starts.concat(bytes.length + 1));
  }

  at(line: number): string {
    return this.bytes.toString('utf8', this.starts[line], this.starts[line + 1] - 1);
  }
}
