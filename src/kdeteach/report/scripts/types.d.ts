// What the form and report.form.answer() say to each other.

type FormSettings = {
  limit: number;
  samples: string[];
  controls: Record<string, [label: string, choices: Record<string, string>]>;
};
type Reply = { error?: string; note?: string; html?: string; columns?: string[]; asks?: string[] };
type Progress = (text: string, share?: number) => void;
/** Carries a question, as JSON, and the reader's bytes to Python. Gives the reply as JSON. */
type Ask = (question: string, bytes: ArrayBuffer, progress: Progress) => Promise<string>;

/** The part of Pyodide that the worker uses. The build puts its files beside the worker. */
declare module "*/pyodide.mjs" {
  export function loadPyodide(options: { indexURL: string; packages: string[] }): Promise<{
    unpackArchive(bytes: ArrayBuffer, format: string): void;
    runPython(code: string): (question: string, bytes: ArrayBuffer) => string;
  }>;
}
