import { createHash } from 'node:crypto';

/** Equal for texts that differ only in what VS Code changes on opening a file: the byte order mark and line ends. */
export function fingerprint(text: string): string {
  return createHash('sha1')
    .update(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))
    .digest('base64');
}
