import { select, type Selection } from 'd3-selection';
import { zoom, type ZoomBehavior, zoomIdentity, type ZoomTransform, zoomTransform } from 'd3-zoom';
import { clampValue, type Size } from '../common/geometry.ts';
import { getPersistedValue, persistValue } from '../common/host.ts';
import { ELEMENT_ROW_HEIGHT, type Layout, type Row } from './layout.ts';

/** `maxScrolled` and `maxFitted` limit the automatic scale of a tree that does not fit, and of one that does. */
const SCALES = { min: 0.15, minReadable: 0.75, maxScrolled: 0.95, maxFitted: 1.15, max: 2.5 };
const MARGIN = 22;

interface PersistedCamera {
  clusterId: string;
  x: number;
  y: number;
  scale: number;
}

/** Pans and zooms the tree. It frames the tree automatically until the user moves it or `lockPosition` is called. */
export class Camera {
  private readonly element: HTMLElement;
  private readonly clusterId: string;
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private readonly zoomBehavior: ZoomBehavior<HTMLElement, unknown>;
  private layout: Layout;
  private isLocked = false;

  constructor(element: HTMLElement, clusterId: string, layout: Layout, onMove: (transform: ZoomTransform) => void) {
    this.element = element;
    this.clusterId = clusterId;
    this.layout = layout;
    this.selection = select(element);
    this.zoomBehavior = zoom<HTMLElement, unknown>()
      .scaleExtent([SCALES.min, SCALES.max])
      .clickDistance(4)
      .filter((event) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => -clampValue(deltaY, -25, 25) / 100)
      .on('zoom', ({ transform, sourceEvent }) => {
        if (sourceEvent) this.isLocked = true;
        onMove(transform);
      })
      .on('end', () => this.persistTransform());
    this.selection
      .call(this.zoomBehavior)
      .on('dblclick.zoom', null)
      .on('wheel.pan', (event) => this.handleWheel(event), { passive: false });

    const persisted = getPersistedValue<PersistedCamera>('camera');
    if (persisted?.clusterId === clusterId) {
      this.isLocked = true;
      this.setTransform(persisted.x, persisted.y, persisted.scale);
    }
  }

  /**
   * Adapts to a new `layout` or element size.
   * @param anchorId The node that keeps its screen position if the camera is locked.
   * @param focusRow The row that is revealed if the camera is not locked.
   */
  updateLayout(layout: Layout, anchorId: string | undefined, focusRow: Row | undefined): void {
    if (layout.rows.length === 0) return;
    const id = anchorId ?? layout.rows[0].node.id;
    const [oldRow, newRow] = [this.layout.rowsById.get(id), layout.rowsById.get(id)];
    this.layout = layout;
    if (!this.isLocked) {
      this.frameTree(this.computeReadableScale());
      if (focusRow) this.revealRow(focusRow);
    } else if (oldRow && newRow) {
      this.zoomBehavior.translateBy(this.selection, oldRow.card.x - newRow.card.x, oldRow.card.y - newRow.card.y);
    }
  }

  lockPosition(): void {
    this.isLocked = true;
    this.persistTransform();
  }

  unlockPosition(): void {
    this.isLocked = false;
  }

  fitTree(): void {
    this.isLocked = true;
    this.frameTree(Math.max(this.computeFittingScale(), SCALES.min));
  }

  multiplyScale(factor: number): void {
    this.isLocked = true;
    this.zoomBehavior.scaleBy(this.selection, factor);
  }

  revealRow({ card, offsetY }: Row): void {
    const { x, y, k: scale } = zoomTransform(this.element);
    const rowY = card.y + offsetY;
    const clampTranslation = (translation: number, start: number, end: number, viewportLength: number): number =>
      clampValue(translation, MARGIN - start * scale, viewportLength - MARGIN - end * scale);
    this.setTransform(
      clampTranslation(x, card.x, card.x + card.width, this.element.clientWidth),
      clampTranslation(y, rowY - ELEMENT_ROW_HEIGHT, rowY + 2 * ELEMENT_ROW_HEIGHT, this.element.clientHeight),
      scale,
    );
  }

  private get viewport(): Size {
    return { width: this.element.clientWidth - 2 * MARGIN, height: this.element.clientHeight - 2 * MARGIN };
  }

  private computeFittingScale(): number {
    const { viewport, layout } = this;
    return Math.min(viewport.width / layout.width, viewport.height / layout.height, SCALES.maxFitted);
  }

  /** If the tree does not fit at `SCALES.minReadable`, only its width determines the scale. */
  private computeReadableScale(): number {
    const fittingScale = this.computeFittingScale();
    return fittingScale >= SCALES.minReadable
      ? fittingScale
      : clampValue(this.viewport.width / this.layout.width, SCALES.minReadable, SCALES.maxScrolled);
  }

  /** Centres the tree at `scale`, or its first root if the tree is taller than the viewport. */
  private frameTree(scale: number): void {
    const { viewport, layout } = this;
    const freeHeight = viewport.height - layout.height * scale;
    const y =
      freeHeight >= 0 ? freeHeight / 2 : clampValue(viewport.height / 2 - layout.cards[0].y * scale, freeHeight, 0);
    this.setTransform(MARGIN + Math.max((viewport.width - layout.width * scale) / 2, 0), MARGIN + y, scale);
  }

  private handleWheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { k: scale } = zoomTransform(this.element);
    const [deltaX, deltaY] = event.shiftKey && !event.deltaX ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
    this.isLocked = true;
    this.zoomBehavior.translateBy(this.selection, -deltaX / scale, -deltaY / scale);
  }

  private setTransform(x: number, y: number, scale: number): void {
    this.zoomBehavior.transform(this.selection, zoomIdentity.translate(Math.round(x), Math.round(y)).scale(scale));
  }

  private persistTransform(): void {
    const { x, y, k: scale } = zoomTransform(this.element);
    const camera: PersistedCamera = { clusterId: this.clusterId, x, y, scale };
    persistValue('camera', this.isLocked ? camera : undefined);
  }
}
