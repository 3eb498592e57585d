import { bundle, thisPlatform } from './lib/bundle.mjs';
import { fail, inProject } from './lib/project.mjs';

await bundle(inProject('dist'), thisPlatform).catch((error) => fail(error.message));
