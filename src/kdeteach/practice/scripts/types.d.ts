// What practice/ writes for its scripts, and what they keep of the reader's work.

/** A choice's text, or the lowest and the highest number that count as some answer. */
type Counts = string | Pair;
type Truth = { step: number; heights: number[] };
/** Words for the page are HTML, in which Python has escaped the author's text. A guess has no `right`. */
type Asked = {
  takes: "choice" | "number" | "words" | "place" | "sketch";
  options: [text: string, html: string][];
  unit: string;
  right?: Counts[];
  wrong: [Counts, html: string][];
  truth: Truth;
};
/** What the reader chose or typed, or the heights of their sketch. */
type Given = string | (number | null)[];
/** The controls that take an answer. `show` sets them to one, or to none. */
type Taker = { element: HTMLElement; show(given: Given | undefined, committed: boolean): void };

/** All that is kept for one cell. docs/practice.md describes it. */
type Saved = {
  code?: string;
  ran?: string;
  aside?: string;
  answer?: Given;
  draft?: Given;
  shown?: boolean;
  done?: boolean;
};
/** One cell's part of the store. `watch` is called at once, and again when another tab changes it. */
type Slot = { read(): Saved; change(changes: Saved): void; watch(listener: () => void): void };

/** What site/scripts/python.js offers. */
type PagePython = {
  whyNoPython(): string;
  askPython(entry: PythonEntry, question: string, progress: Progress, bytes?: ArrayBuffer): Promise<string>;
  stopPython(): void;
  loadEditor(): Promise<MakeEditor>;
};

/** What runner.answer() replies. */
type CellResult = { printed: string; html?: string; error?: string; passed?: boolean };
