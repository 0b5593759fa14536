// Vega takes a tenth of a second over a chart, so what moves is painted directly.
import { signal, useSignalEffect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const COLOUR_NAMES = [
  "ink",
  "faint",
  "line",
  "card",
  "accent",
  "positive",
  "negative",
  "lit",
] as const;
export type Colours = Record<(typeof COLOUR_NAMES)[number], string>;

export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  colours: Colours;
}

function readColours(): Colours {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(
    COLOUR_NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]),
  ) as Colours;
}

const colours = signal<Colours | null>(null);
matchMedia("(prefers-color-scheme: dark)").addEventListener(
  "change",
  () => (colours.value = readColours()),
);

interface Props {
  label: string;
  /** It is called again whenever a signal that it has read changes. */
  paint: (surface: Surface) => void;
  /** What lies at a place, for a tooltip. */
  describe?: (x: number, y: number, size: Pick<Surface, "width" | "height">) => string;
}

export function Canvas({ label, paint, describe }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    colours.value ??= readColours();
    const watcher = new ResizeObserver(([entry]) => entry && (size.value = entry.contentRect));
    if (canvas.current) watcher.observe(canvas.current);
    return () => watcher.disconnect();
  }, []);
  useSignalEffect(() => {
    const { width, height } = size.value;
    const pen = canvas.current?.getContext("2d");
    if (!pen || !colours.value || width === 0) return;
    Object.assign(pen.canvas, {
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
    paint({ pen, width, height, colours: colours.value });
  });
  const point = ({ offsetX, offsetY }: PointerEvent): void => {
    if (canvas.current && describe) canvas.current.title = describe(offsetX, offsetY, size.value);
  };
  return <canvas ref={canvas} role="img" aria-label={label} onPointerMove={point} />;
}

export function write(
  { pen }: Surface,
  text: string,
  x: number,
  y: number,
  colour: string,
  align: CanvasTextAlign = "center",
): void {
  Object.assign(pen, { fillStyle: colour, textAlign: align });
  pen.fillText(text, x, y);
}

export const largestSize = (numbers: Float32Array): number =>
  numbers.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
