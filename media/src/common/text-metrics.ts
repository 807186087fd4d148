/** Returns the pixel width of one character of the editor's monospace font at `fontSize`. */
export function measureCharacterWidth(fontSize: number): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  context.font = `${fontSize}px ${getComputedStyle(document.body).getPropertyValue('--name-font')}`;
  return context.measureText('m').width;
}

/** Returns the number of monospace cells that `text` occupies. An East Asian character occupies two. */
export function countCells(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0);
}
