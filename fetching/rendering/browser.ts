import type { Browser } from 'playwright-core';
import { InputError } from '../../files/input-error.ts';
import { requireChromium } from './find-chromium.ts';
import { SCRIPT_HEAP_MB } from './limits.ts';

/**
 * The browser has no network of its own: all traffic is sent to a proxy whose name, like every other name and address,
 * does not resolve. So whatever we do not answer ourselves fails, be it a WebSocket, a prefetch or a pop-up's request.
 */
const NO_NETWORK = [
  '--proxy-server=http://nowhere.invalid:1',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  // WebRTC's UDP would pass a proxy by. Chrome and its headless shell spell the switch differently.
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-background-networking',
  '--no-pings',
];

/** Starts a Chromium that can reach nothing. */
export async function launchBrowser(setting?: string): Promise<Browser> {
  const executablePath = requireChromium(setting);
  const { chromium } = await import('playwright-core');
  try {
    return await chromium.launch({
      executablePath,
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: [
        ...NO_NETWORK,
        `--js-flags=--max-old-space-size=${SCRIPT_HEAP_MB}`,
        '--blink-settings=lazyLoadEnabled=false',
        '--disable-gpu',
      ],
      // A server shuts down in its own order. The browser ends with its pipe in any case.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const { message } = error as Error;
    const cause = /sandbox/i.test(message.replaceAll('--no-sandbox', ''))
      ? 'its sandbox is not available. Install the package chromium-sandbox, or allow unprivileged user namespaces.'
      : message.split('\n')[0];
    throw new InputError(`Chromium (${executablePath}) did not start: ${cause}`, { cause: error });
  }
}
