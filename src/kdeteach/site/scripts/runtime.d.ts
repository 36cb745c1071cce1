// What the page, the worker and the editor say to each other.

/** Hears what is going on and, during a download, the share of it that is done. */
type Progress = (text: string, share?: number) => void;

/** files.json: each part of the runtime, with the name and size of its file in this edition of the book. */
type RuntimeFiles = Record<string, { name: string; size: number }>;

type PythonEntry = "cell" | "form";
type WorkerQuestion = { files: RuntimeFiles; entry: PythonEntry; question: string; bytes?: ArrayBuffer };
type WorkerNews =
  | { kind: "needs"; part: string }
  | { kind: "running" }
  | { kind: "reply"; reply: string }
  | { kind: "failure"; message: string };

type Part = { promise: Promise<ArrayBuffer>; resolve(content: ArrayBuffer): void };

type EditorOptions = { code: string; label: string; changed(code: string): void; run(): void };
type Editor = { setCode(code: string): void; focus(from: number, to?: number): void };
type MakeEditor = (parent: HTMLElement, options: EditorOptions) => Editor;

/** The part of Deno that compile.js uses. */
declare const Deno: { args: string[] };
