import type { Locator } from '@playwright/test';

const TIMEOUT_MS = 120_000;

/** Returns the milliseconds from a click on `target` until `result` is visible. It polls, because Playwright's waits back off. */
export async function measureClick(target: Locator, result: Locator): Promise<number> {
  const { mouse } = target.page();
  await target.hover();
  const startTime = performance.now();
  await mouse.down();
  await mouse.up();
  while (
    !(await result
      .first()
      .isVisible()
      .catch(() => false))
  ) {
    if (performance.now() - startTime > TIMEOUT_MS)
      throw new Error(`${result} was not visible within ${TIMEOUT_MS} ms.`);
  }
  await result.first().evaluate(() => new Promise(requestAnimationFrame));
  return performance.now() - startTime;
}

/** Returns the milliseconds between `frameCount` frames, in each of which `tree` receives one `wheel` event. */
export async function measureFrames(
  tree: Locator,
  wheel: { deltaY: number; ctrlKey?: boolean },
  frameCount: number,
): Promise<number[]> {
  const getTransform = (): Promise<string | null> => tree.locator('.canvas-content').getAttribute('style');
  const initialTransform = await getTransform();
  const times = await tree.evaluate(
    async (element, options) => {
      const frameTimes = [];
      while (frameTimes.length <= options.frameCount) {
        await new Promise(requestAnimationFrame);
        frameTimes.push(performance.now());
        element.dispatchEvent(new WheelEvent('wheel', { ...options.wheel, view: window, cancelable: true }));
      }
      return frameTimes;
    },
    { wheel, frameCount },
  );
  if ((await getTransform()) === initialTransform)
    throw new Error('The wheel events did not change the transform of the tree.');
  return times.slice(1).map((time, index) => time - times[index]);
}
