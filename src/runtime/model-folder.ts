import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, ModelError } from '../core/errors';

const MANIFEST = 'manifest.json';
const MANIFEST_VERSION = 1;
const REMEDY = 'Install Keyphrases again.';

interface Manifest {
  version: number;
  files: Record<string, { bytes: number } | undefined>;
  ranker?: { features: string[] };
}

/** The files of a models folder, each checked against the manifest before it is used. */
export class ModelFolder {
  private parsed?: Manifest;

  constructor(private readonly folder: string) {}

  get manifest(): Manifest {
    return (this.parsed ??= this.readManifest());
  }

  private readManifest(): Manifest {
    const path = join(this.folder, MANIFEST);
    if (!existsSync(path)) throw new ModelError(`The model file ${path} is missing. ${REMEDY}`);
    let manifest: Manifest;
    try {
      manifest = JSON.parse(readFileSync(path, 'utf8')) as Manifest;
    } catch (error) {
      throw new ModelError(`The models' manifest ${path} cannot be read: ${messageOf(error)}. ${REMEDY}`);
    }
    if (manifest.version !== MANIFEST_VERSION) {
      throw new ModelError(`${path} has version ${manifest.version}, and this release reads ${MANIFEST_VERSION}.`);
    }
    return manifest;
  }

  /** Sizes are compared, as checksums would double the time to the first suggestion. */
  path(name: string): string {
    const path = join(this.folder, name);
    const expected = this.manifest.files[name]?.bytes;
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined || expected === undefined) {
      throw new ModelError(`The model file ${path} is missing. ${REMEDY}`);
    }
    if (size !== expected) {
      const fault = size < expected ? 'truncated' : 'damaged';
      throw new ModelError(`The model file ${path} is ${fault}: it has ${size} bytes, not ${expected}. ${REMEDY}`);
    }
    return path;
  }

  bytes(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  lines(name: string): string[] {
    return this.bytes(name).toString().split('\n');
  }
}
