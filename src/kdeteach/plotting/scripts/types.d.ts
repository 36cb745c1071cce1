// What Python's Scene.encode() writes, and what the scripts hand each other.
// Positions are in units: 0 at the low end of an axis, and scene.units at the high end.

type Pair = [number, number];
type Key = number | string | boolean;
type Tick = [at: number, text: string];
/** One frame for each way to set the controls that `by` names. */
type Table<Value> = { by: string[]; frames: Value[] };
type Shown = { shows: Table<boolean> };

type Style = { role: string; width: number; fill: number; dash: boolean; opacity: number };
type PathShape = Style & { is: "path"; x: number[] | Float64Array; y: number[] | Float64Array };
type RectsShape = Style & { is: "rects"; x: number[][]; y: number[][] };
type Glyph = "dot" | "ring" | "peak" | "tick";
type GlyphsShape = Style & { is: "glyphs"; glyph: Glyph; size: number; x: number[]; y: number[] };
type TextShape = {
  is: "text";
  role: string;
  text: string;
  x: number;
  y: number;
  offset: Pair;
  anchor: "start" | "middle" | "end";
  arrow: boolean;
};
type Shape = PathShape | RectsShape | GlyphsShape | TextShape;
/** A path as it is stored: the steps from each point to the next. */
type StoredPath = Style & { is: "path"; dx: number[]; dy: number[] };

type Heap = { places: number[]; counts: number[]; total: number };
/** Without `grid`, the places are the draggable dots. */
type StoredHeap = Omit<Heap, "places"> & { grid?: { start: number; step: number; gaps: number[] } };
type KernelTable = { reach: number; heights: number[] };

type CurveMark = {
  is: "sum" | "bumps";
  heap: Table<StoredHeap>;
  h: Table<number>;
  kernel: Table<KernelTable>;
  scale: Table<number>;
  ends: Table<Pair>;
  style: Style;
  labels: TextShape[];
};
type HistogramMark = { is: "histogram"; bins: Table<{ edges: number[]; one: number }>; counts: boolean; style: Style };
type Mark = Shown &
  (
    | { is: "shapes"; views: Table<{ shapes: (StoredPath | Exclude<Shape, PathShape>)[]; reach: Pair }> }
    | { is: "dots"; like: [GlyphsShape, ...TextShape[]] }
    | CurveMark
    | HistogramMark
  );
/** A mark as it now stands. `reach` is the stretch of the y axis that it needs. */
type Drawing = { mark: Mark["is"]; shapes: Shape[]; reach: Pair };

type Axis = { low: number; high: number; label: string; ticks: Tick[] };
type Panel = Shown & {
  title: string;
  height: number;
  x: Axis;
  y: Axis & { stretched: { length: number; ticks: Tick[] }[] };
  marks: Mark[];
};
type Control = {
  kind: "slider" | "choice" | "switch" | "button";
  name: string;
  label: string;
  keys: Key[];
  texts: string[];
  start: number;
  marks?: [stop: number, name: string][];
  deliberate?: boolean;
};
type Readout = Shown & { text: Table<string>; role: string; code: boolean };
type DraggableDots = { start: number[]; low: number; high: number; step: number; digits: number };
type Scene = {
  alt: string;
  name: string;
  units: number;
  far: number;
  headroom: number;
  columns: number;
  palette: Record<string, [line: string, text: string]>;
  controls: Control[];
  dots: DraggableDots | null;
  panels: Panel[];
  readouts: Readout[];
};

/** The stop of each control, by name, and where the dots are. */
type State = { stops: Record<string, number>; dots: number[] };
type ControlView = { element: HTMLElement; show(stop: number): void; fit?(): void };
type Pen = {
  id: string;
  font: string;
  measure(text: string): number;
  colour(role: string, text?: boolean): string;
};
/** A panel's place in the picture, in pixels. `edge` is the left of its labels. */
type Box = { edge: number; left: number; right: number; top: number; bottom: number };
/** `x` and `y` turn units into pixels. `span` is the stretch of the y axis that shows. */
type Frame = Box & { span: Pair; zero: number; x(units: number): number; y(units: number): number };
/** The room for a picture. Without a height, it takes what it needs. */
type Room = { width: number; height?: number };
type Layout = { width: number; height: number; frames: Frame[]; dotsFrame?: Frame };

/** The part of anywidget's model that we use. */
type Model = {
  get(trait: string): unknown;
  set(trait: string, value: unknown): void;
  save_changes(): void;
  on<Message>(event: string, listener: (message: Message) => void): void;
  send(message: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
};
