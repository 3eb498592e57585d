import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import type { Device } from '../core/suggestion';
import type { Vocabulary } from '../protocol/worker';
import { uriOf } from './documents';

const SECTION = 'keyphrases';

function configurationFor(file?: string): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration(SECTION, file === undefined ? null : uriOf(file));
}

export function deviceSettings(): { device: Device; providerFolder?: string } {
  const providerFolder = configurationFor().get('gpu.providerFolder', '');
  return {
    device: configurationFor().get<Device>('device', 'auto'),
    providerFolder: providerFolder ? resolvePath(homedir(), providerFolder) : undefined,
  };
}

export function gpuFeed(): string | undefined {
  return configurationFor().get('gpu.feed', '').trim() || undefined;
}

export function changesDevice(event: vscode.ConfigurationChangeEvent): boolean {
  return ['device', 'gpu.providerFolder'].some((key) => event.affectsConfiguration(`${SECTION}.${key}`));
}

export function changesAnything(event: vscode.ConfigurationChangeEvent): boolean {
  return event.affectsConfiguration(SECTION) || event.affectsConfiguration('files.encoding');
}

/** A relative path starts at the manuscript's workspace folder, or else at its own folder. */
export function vocabularyFor(file?: string): Vocabulary | undefined {
  const configuration = configurationFor(file);
  const path = configuration.get('vocabulary.file', '').trim();
  if (!path) return undefined;
  const folder = (file && vscode.workspace.getWorkspaceFolder(uriOf(file))) || vscode.workspace.workspaceFolders?.[0];
  const base = folder?.uri.fsPath ?? (file ? dirname(file) : homedir());
  return { file: resolvePath(base, path), only: configuration.get('vocabulary.only', false) };
}

export function disabledFindings(file: string): string[] {
  return configurationFor(file).get<string[]>('findings.disabled', []);
}

export function completionsEnabled(file: string): boolean {
  return configurationFor(file).get('completions.enabled', true);
}

/** Of the files that VS Code has not opened and decoded itself. */
export function encodingFor(file: string): string {
  const name = vscode.workspace.getConfiguration('files', uriOf(file)).get('encoding', 'utf8');
  return name.startsWith('utf8') ? 'UTF-8' : name;
}

/** Writes to the most specific place that has the setting, since a value elsewhere would be overridden by it. */
export async function disableFinding(file: string, rule: string): Promise<void> {
  const configuration = configurationFor(file);
  const values = configuration.inspect('findings.disabled');
  const target = values?.workspaceFolderValue ? undefined : !values?.workspaceValue;
  await configuration.update('findings.disabled', [...new Set([...disabledFindings(file), rule])], target);
}

export async function setVocabulary(uri: vscode.Uri): Promise<void> {
  const inOneFolder = vscode.workspace.workspaceFolders?.length === 1;
  const path = inOneFolder ? vscode.workspace.asRelativePath(uri, false) : uri.fsPath;
  await configurationFor().update('vocabulary.file', path, !vscode.workspace.workspaceFolders);
}

export async function setForThisMachine(key: 'device' | 'gpu.providerFolder', value?: string): Promise<void> {
  await configurationFor().update(key, value, vscode.ConfigurationTarget.Global);
}

function resolvePath(base: string, path: string): string {
  return resolve(base, path.replace(/^~(?=$|[/\\])/, homedir()));
}
