// npm runs this before it packs the project, which it also does to install it from git.
import './build.mjs';
