/** Lines and columns, unlike offsets, mean the same on the disk and in an editor that has changed the line ends. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place extends Range {
  file: string;
}

export interface FileEdits {
  file: string;
  /** Of the text that the edits were planned for. */
  fingerprint: string;
  edits: (Range & { text: string })[];
}

export interface Plan {
  files: FileEdits[];
  notices: string[];
}
