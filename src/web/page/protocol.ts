// What the page and its worker say to each other. `protocol.rs` has the first half.

export interface Beginning {
  link: string | null;
  random: number;
  last_game: { recording: string; age_seconds: number } | null;
  columns: number;
}

export type PageRequest =
  | { kind: "submit"; text: string }
  | { kind: "open"; name: string }
  | { kind: "cancel" | "download" | "view" };

export type Span = [role: string, text: string];

export interface LogLine {
  typed: boolean;
  spans: Span[];
}

export interface Button {
  command: string;
  note: string;
}

export interface View {
  label: string;
  indent: string;
  moves: Button[];
  is_waiting: boolean;
  history: string[];
  download: { name: string; text: string } | null;
  seed: string;
  recording: string;
  earlier_games: number;
  largest_file: number;
}

export interface Assistance {
  spans: Span[];
  usage: string | null;
  kept: string;
  offers: string[];
}

/** The WebAssembly module's memory in pieces, which is the whole of a session. */
export type Memory = Uint8Array[];

export interface Job {
  request: PageRequest;
  columns: number;
  bytes?: Uint8Array;
  /** Starts a new session first. */
  beginning?: Beginning;
  /** Interrupts the work after so many milliseconds. */
  patience?: number;
}

export type Order =
  | { kind: "start"; module: WebAssembly.Module; memory: Memory }
  | { kind: "job"; job: Job }
  | { kind: "assist"; text: string; before: string };

export type Report =
  | { kind: "lines"; lines: LogLine[] }
  | { kind: "progress"; share: number }
  | { kind: "done"; view: View; changed: Map<number, Uint8Array> }
  | { kind: "assistance"; assistance: Assistance }
  | { kind: "crashed" };
