import { type Browser, expect, type FrameLocator, type Locator, type Page } from '@playwright/test';
import type { CodeServer } from './code-server.ts';

const STARTUP_TIMEOUT_MS = 90_000;

/**
 * Opens `target`, a directory or `.code-workspace` file, or an empty window. Waits for XRep's activity bar icon.
 * @param extensionDirectory A further extension to load in this window.
 */
export async function openWindow(
  browser: Browser,
  server: CodeServer,
  target?: string,
  extensionDirectory?: string,
): Promise<Workbench> {
  const page = await browser.newPage({ viewport: { width: 1400, height: 850 }, locale: 'en-US' });
  const payload: [string, string][] = extensionDirectory
    ? [['extensionDevelopmentPath', server.toRemoteUri(extensionDirectory)]]
    : [];
  await page.goto(server.createWindowUrl(target, payload), { timeout: STARTUP_TIMEOUT_MS });
  const workbench = new Workbench(page);
  await workbench.activityIcon.waitFor({ timeout: STARTUP_TIMEOUT_MS });
  return workbench;
}

/** Page object of a VS Code window in a browser. */
export class Workbench {
  readonly page: Page;
  readonly activityIcon: Locator;
  readonly statusItem: Locator;
  /** The rows of the Clusters view. */
  readonly rows: Locator;
  readonly outliersView: Locator;
  readonly outlierRows: Locator;
  /** The items of the open quick pick. */
  readonly choices: Locator;
  readonly activeTab: Locator;
  /** The page of the visible webview panel, of which there must be one. */
  readonly panel: FrameLocator;

  constructor(page: Page) {
    this.page = page;
    const getView = (title: RegExp): Locator =>
      page.locator('.sidebar .pane', { has: page.locator('.pane-header .title', { hasText: title }) });
    this.activityIcon = page.locator('.activitybar a.action-label[aria-label^="XRep"]');
    this.statusItem = page.locator('.statusbar-item[id="xrep.xrep.placement"]');
    this.rows = getView(/^Clusters$/).locator('.monaco-list-row');
    this.outliersView = getView(/^Outliers$/);
    this.outlierRows = this.outliersView.locator('.monaco-list-row');
    this.choices = page.locator('.quick-input-list .monaco-list-row');
    this.activeTab = page.locator('.editor-group-container.active .tab.active');
    this.panel = page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
  }

  async showClusters(): Promise<void> {
    await this.runCommand('XRep: Focus on Clusters View');
  }

  /** Opens the notification centre, which retains notifications whose toasts have expired, and returns its items. */
  async showNotifications(): Promise<Locator> {
    await this.runCommand('Notifications: Show Notifications');
    const notificationCenter = this.page.locator('.notifications-center');
    await notificationCenter.waitFor();
    return notificationCenter.locator('.notification-list-item');
  }

  /** Returns the rows of the Clusters view that have this `label`. */
  getRow(label: string | RegExp): Locator {
    return this.filterByLabel(this.rows, label);
  }

  /** Returns the first item of the open quick pick that has this `label`. */
  getChoice(label: string | RegExp): Locator {
    return this.filterByLabel(this.choices, label).first();
  }

  async expandRow(row: Locator): Promise<void> {
    if ((await row.getAttribute('aria-expanded')) === 'false') await row.locator('.monaco-tl-twistie').click();
  }

  /** Runs the item `title` of the context menu of `row`. */
  async runMenuItem(row: Locator, title: string): Promise<void> {
    await row.click({ button: 'right' });
    // A menu ignores clicks for a moment after it opens.
    await this.page.getByRole('menuitem', { name: title }).hover();
    await this.page.keyboard.press('Enter');
  }

  /** Runs the Command Palette item `title`. */
  async runCommand(title: string): Promise<void> {
    await (await this.findInQuickOpen(`>${title}`, title)).click();
  }

  async openFile(path: string): Promise<void> {
    const fileName = path.split('/').at(-1)!;
    await (await this.findInQuickOpen(path, fileName)).click();
    await expect(this.activeTab).toContainText(fileName);
  }

  async openRepresentative(path: string): Promise<void> {
    await this.openFile(path);
    await this.statusItem.filter({ hasText: /\d/ }).click({ timeout: STARTUP_TIMEOUT_MS });
    await this.panel.getByRole('treeitem').first().waitFor({ timeout: STARTUP_TIMEOUT_MS });
  }

  async findInQuickOpen(query: string, label: string): Promise<Locator> {
    // A keyboard shortcut would be lost while a webview that is still loading has the focus.
    await this.page.locator('.command-center-quick-pick').click();
    await this.page.locator('.quick-input-box input').fill(query);
    return this.getChoice(label);
  }

  private filterByLabel(rows: Locator, label: string | RegExp): Locator {
    return rows.filter({ has: this.page.locator('.label-name').getByText(label, { exact: true }) });
  }
}
