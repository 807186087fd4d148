export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

/** Returns SVG path data for a cubic curve from `start` to `end` that is horizontal at both ends. */
export function createCurvePath(start: Point, end: Point): string {
  const middleX = (start.x + end.x) / 2;
  return `M${start.x},${start.y}C${middleX},${start.y} ${middleX},${end.y} ${end.x},${end.y}`;
}

export function clampValue(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function toPositionStyle({ x, y, width, height }: Rectangle): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
