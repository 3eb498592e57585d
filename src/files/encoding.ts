import iconv from 'iconv-lite';
import { InputError } from '../core/errors';

export const DEFAULT_ENCODING = 'UTF-8';

export function checkEncoding(name: string): void {
  if (!iconv.encodingExists(name)) {
    throw new InputError(`There is no encoding named "${name}". Name one such as utf-8, latin1 or windows-1252.`);
  }
}

const toText = (bytes: Buffer, encoding: string): string => iconv.decode(bytes, encoding, { stripBOM: false });
const toBytes = (text: string, encoding: string): Buffer => iconv.encode(text, encoding, { addBOM: false });

/** Undefined unless the text would be written back as the same bytes. A byte order mark stays, as U+FEFF. */
export function decode(bytes: Buffer, encoding: string): string | undefined {
  const text = toText(bytes, encoding);
  return toBytes(text, encoding).equals(bytes) ? text : undefined;
}

/** Undefined where the encoding lacks one of the characters. */
export function encode(text: string, encoding: string): Buffer | undefined {
  const bytes = toBytes(text, encoding);
  return toText(bytes, encoding) === text ? bytes : undefined;
}
