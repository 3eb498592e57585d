const LAST_ASCII = 0x7f;
const LOWER_CASE_BIT = 0x20;

/** The lines of a UTF-8 file, left as bytes until one is asked for: as strings they take four times the memory. */
export class Lines {
  readonly length: number;
  private readonly starts: Uint32Array;

  constructor(private readonly bytes: Buffer) {
    // With one character a byte, a line's end is found natively.
    const text = bytes.toString('latin1');
    const starts = [0];
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
    this.length = starts.push(bytes.length + 1) - 1;
    this.starts = new Uint32Array(starts);
  }

  /** A line's first character, without decoding the rest where that can be helped. */
  initial(line: number): string {
    const byte = this.bytes[this.starts[line]];
    return byte <= LAST_ASCII ? String.fromCharCode(byte) : this.at(line).slice(0, 1);
  }

  /** False where the line's first ASCII characters already differ from these, case apart. Nothing is decoded. */
  mayBeginWith(line: number, letters: string): boolean {
    for (let at = 0; at < letters.length; at++) {
      const byte = this.bytes[this.starts[line] + at];
      if (byte > LAST_ASCII) return true;
      if ((byte | LOWER_CASE_BIT) !== (letters.charCodeAt(at) | LOWER_CASE_BIT)) return false;
    }
    return true;
  }

  at(line: number): string {
    return this.bytes.toString('utf8', this.starts[line], this.starts[line + 1] - 1);
  }
}
