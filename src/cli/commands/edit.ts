import * as file from '../../api/manuscript-file';
import { print, shownPath, tell } from '../output';

export function read(path: string, options: file.FileOptions): void {
  print(JSON.stringify(file.readManuscript(path, options)));
}

export function add(path: string, phrases: string[], options: file.FileOptions): void {
  report(file.addKeywords(path, phrases, options));
}

export function remove(path: string, phrases: string[], options: file.FileOptions): void {
  report(file.removeKeywords(path, phrases, options));
}

export function setTitle(path: string, title: string, options: file.FileOptions): void {
  report(file.setTitle(path, title, options));
}

function report({ changedFiles, notices }: file.EditResult): void {
  notices.forEach(tell);
  for (const path of changedFiles) print(`Changed ${shownPath(path)}`);
  if (!changedFiles.length) print('No file changed');
}
