import { type Browser, chromium } from '@playwright/test';
import { requireChromium } from './programs.ts';

/** Launches headless Chromium with host resolution disabled for everything but 127.0.0.1. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: requireChromium(),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}
