import { chromium, type Browser } from "playwright-core";
import { findChromium } from "./browser/find.ts";

/** Each of these starts a renderer process for every window, to draw parts of the browser that no test sees. */
const COSTLY_FEATURES = [
  "InitialWebUI",
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "WebUIOmniboxPopup",
];

/** With these, a tab that goes to another page builds its frame anew, and keeps the old page in memory. */
const COSTLY_NAVIGATION = ["BackForwardCache", "ProactivelySwapBrowsingInstance", "RenderDocument"];

/** Chromium reads only the last --disable-features, so ours repeats what Playwright's own turns off. */
const PLAYWRIGHT_FEATURES = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "msEdgeUpdateLaunchServicesPreferredVersion",
  "msForceBrowserSignIn",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
];

const FLAGS = [
  "--disable-gpu",
  `--disable-features=${[...COSTLY_FEATURES, ...COSTLY_NAVIGATION, ...PLAYWRIGHT_FEATURES].join(",")}`,
  // Tests talk to loopback only, so the browser has no business on the network.
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export async function launchChromium({ headless = true } = {}): Promise<Browser> {
  const executablePath = findChromium({ headless });
  if (!executablePath) {
    throw new Error(
      'Found no Chromium, Chrome or Edge. "npm test" installs one, or set CHROMIUM to its path.',
    );
  }
  return chromium.launch({ executablePath, headless, args: FLAGS });
}
