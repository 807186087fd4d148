import type { RefObject, VNode } from 'preact';
import { IconButton } from '../common/controls.tsx';
import type { Camera } from './camera.ts';
import { ZOOM_FACTOR } from './canvas.tsx';
import type { TreeState } from './use-tree.ts';

interface Props {
  tree: TreeState;
  cameraRef: RefObject<Camera | null>;
}

export function DetailSlider({ tree: { levels, level, setLevel }, cameraRef }: Props): VNode {
  const selectLevel = (index: number): void => {
    cameraRef.current?.unlockPosition();
    setLevel(levels[index]);
  };
  return (
    <label class="detail-slider" title={`${level.description}. Slide right for rarer structure.`}>
      <input
        type="range"
        aria-label="Detail"
        aria-valuetext={level.name}
        min={0}
        max={levels.length - 1}
        value={levels.indexOf(level)}
        onInput={({ currentTarget }) => selectLevel(currentTarget.valueAsNumber)}
      />
      <span>{level.name}</span>
    </label>
  );
}

export function ViewButtons({ tree, cameraRef }: Props): VNode {
  const setAllCollapsed = (isCollapsed: boolean): void => {
    cameraRef.current?.unlockPosition();
    tree.setAllCollapsed(isCollapsed);
  };
  return (
    <div class="buttons">
      <IconButton icon="expand-all" label="Expand All" onClick={() => setAllCollapsed(false)} />
      <IconButton icon="collapse-all" label="Collapse All" onClick={() => setAllCollapsed(true)} />
      <IconButton icon="zoom-out" label="Zoom Out" onClick={() => cameraRef.current?.multiplyScale(1 / ZOOM_FACTOR)} />
      <IconButton icon="zoom-in" label="Zoom In" onClick={() => cameraRef.current?.multiplyScale(ZOOM_FACTOR)} />
      <IconButton icon="screen-full" label="Fit" onClick={() => cameraRef.current?.fitTree()} />
    </div>
  );
}
