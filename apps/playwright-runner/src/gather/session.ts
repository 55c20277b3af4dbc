import type { BrowserSettings } from '@assay/browser-invariants';
import type { Browser } from 'playwright-core';
import type { ServedFolder, StorageState } from '../model/app.js';
import type { CheckedWindow } from '../model/report.js';
import type { Sources } from './sources.js';

/** What all the visits of one run share. */
export interface Session {
  browser: Browser;
  cwd: string;
  /** Where the app answers. A crawl moves it when the first page redirects. */
  url: URL;
  folder?: ServedFolder;
  sources: Sources;
  settings: BrowserSettings;
  jobs: number;
  timeoutMs: number;
  ignoreHttpsErrors?: boolean;
  storageState?: StorageState;
  /** What a login left in session storage, which Playwright's state lacks. */
  sessionItems?: Record<string, string>;
  /** What went wrong in the app while the login ran. */
  loginWindow?: CheckedWindow;
  /** Set for an exploration: the hosts that writes may reach. All other writes are held back. */
  writableHosts?: string[];
  /** Where the screenshot and trace of a failure go. Without it, none is kept. */
  artifacts?: string;
  signal?: AbortSignal;
  onWindow?: (window: CheckedWindow) => void;
}
