// The one page of a participant's session. It draws whatever step the server names, and keeps no place of its own.
import { required } from '../dom.ts';
import { choose, reveal, type Scene } from './controls.ts';
import { Outbox } from './outbox.ts';
import type { Step } from './protocol.d.ts';
import * as screens from './screens.ts';
import { clearProblem, hasProblem, say, showProblem } from './status.ts';
import type { Stopwatch } from './stopwatch.ts';
import { task } from './task.ts';

const SCREENS: Record<Step['kind'], (scene: Scene) => unknown> = { ...screens, task };
const CONFLICT_NOTE_MS = 6000;
const RECHECK_MS = 3000;

const stage = required('#stage');
let current: { step: Step; stopwatch?: Stopwatch; ending: AbortController } | undefined;

const outbox = new Outbox(stage.dataset.events!, {
  showing: () => current?.step.key,
  saved({ step, marked, handedOver }, hadConflict) {
    if (handedOver) return location.reload();
    clearProblem('unsaved');
    if (hadConflict) {
      required('#note').textContent = say('answeredElsewhere');
      setTimeout(() => (required('#note').textContent = ''), CONFLICT_NOTE_MS);
    }
    if (marked) stage.dispatchEvent(new CustomEvent('marked', { detail: marked }));
    if (step && step.key !== current?.step.key) void show(step);
  },
  failed: (refusal) => showProblem('unsaved', refusal && `${say('savingFailed')} (${refusal})`),
});

function leaveStep(): void {
  current?.ending.abort();
  current = undefined;
  stage.ariaBusy = 'true';
}

function draw(html: string): void {
  stage.className = 'waiting';
  stage.ariaBusy = null;
  stage.innerHTML = html;
  scrollTo(0, 0);
}

function log(type: string, data: object = {}): void {
  const elapsedMs = current?.stopwatch?.read().elapsedMs ?? null;
  if (current) outbox.add({ type, data, position: current.step.position, elapsedMs });
}

async function show(step: Step): Promise<void> {
  leaveStep();
  const mine: NonNullable<typeof current> = (current = { step, ending: new AbortController() });
  const scene: Scene = {
    step,
    stage,
    signal: mine.ending.signal,
    time: (stopwatch) => void (mine.stopwatch = stopwatch),
    log: (type, data) => void (current === mine && log(type, data)),
    finish(type, data) {
      if (current !== mine) return;
      log(type, data);
      leaveStep();
      void outbox.send();
    },
  };
  if (step.intro) {
    draw(step.intro);
    reveal(scene);
    await choose(scene, 'continue');
  }
  draw(step.html);
  await SCREENS[step.kind](scene);
}

/** Attention matters only while a trial's clock runs. */
function logAttention(type: 'hidden' | 'visible' | 'blur' | 'focus'): void {
  if (current?.stopwatch) log(type);
}

document.addEventListener('visibilitychange', () => {
  logAttention(document.hidden ? 'hidden' : 'visible');
  // Another tab may have gone on meanwhile.
  if (document.hidden) outbox.beacon();
  else void outbox.send();
});

// A window gets no event when the focus leaves the browser from inside a frame, so the focus is polled.
let focused = document.hasFocus();
setInterval(() => {
  if (focused === document.hasFocus()) return;
  focused = !focused;
  logAttention(focused ? 'focus' : 'blur');
  if (focused) void outbox.send();
}, 100);

// A frame is also refused when the session has ended or gone on elsewhere, which only the server can say.
setInterval(() => hasProblem('unloaded') && outbox.send(), RECHECK_MS);

// Back can revive the page with its old trial and a clock that means nothing.
addEventListener('pageshow', ({ persisted }) => {
  if (!persisted) return;
  leaveStep();
  draw('');
  void outbox.send();
});
addEventListener('beforeunload', (event) => {
  if (outbox.holdsAnswer) event.preventDefault();
});

void outbox.send();
