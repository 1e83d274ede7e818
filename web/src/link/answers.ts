// What the editor asks of the host, and what it is answered.
import type { Point, Query } from './protocol.ts';

export interface FileEntry {
  name: string;
  kind: 'scenario' | 'behavior' | 'queries' | 'script' | 'level' | 'table';
  /** It changes when the file does. */
  version: string;
}

export interface Diagnostic {
  file: string;
  line: number;
  severity: 'error' | 'warning';
  cause: string;
}

export interface Port {
  name: string;
  help: string;
  direction: string;
  types: string[];
  required: boolean;
  default: string;
  range: [min: number, max: number] | null;
  choices: string[];
  refers_to: string;
}

export interface NodeInfo {
  name: string;
  help: string;
  kind: 'action' | 'condition' | 'service' | 'decorator' | 'composite' | 'part' | 'flow';
  family: string;
  takes_any_attribute: boolean;
  inputs: string[];
  outputs: string[];
  ports: Port[];
}

export interface Field {
  name: string;
  type: 'text' | 'number' | 'integer' | 'bool' | 'choice';
  default: string;
  help: string;
  choices: string[];
  range: [min: number, max: number] | null;
}

export interface Palette {
  nodes: NodeInfo[];
  generators: string[];
  tests: string[];
  generator_fields: Field[];
  test_fields: Field[];
}

/** By topic. */
export interface Answers {
  files: { scenario: string; agents: string[]; files: FileEntry[] };
  read: { text: string; version: string };
  check: { diagnostics: Diagnostic[] };
  save: { version: string };
  palette: Palette;
  preview: Query;
  bake: { polygons: number; islands: number; area: number; seconds: number };
  settings: { fields: Field[] };
  path: { status: string; length: number; points: Point[] };
  why: { reason: string; text: string; ground: unknown };
}

export type Answer<Topic extends keyof Answers> = (Answers[Topic] & { error?: undefined }) | { error: string };
