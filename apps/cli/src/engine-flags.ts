// V8's settings hold for a whole process, so the CLI makes them and no library does.
import { setFlagsFromString } from 'node:v8';

/** For work spread thinly over much code, where optimising takes a core and earns little back. */
export function optimiseSparingly(budget = 500_000): void {
  setFlagsFromString('--no-turbo-inlining');
  // Later versions lack this flag, and complain of it.
  if (process.versions.node.startsWith('20.')) setFlagsFromString(`--interrupt-budget=${budget}`);
}

/** For work that little outlives, where V8 would let garbage pile up to several times as much. */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=30');
}

/** For work that builds up one large result: V8 would copy it about, and let the heap grow far past it. */
export function collectForKeeping(): void {
  setFlagsFromString('--semi-space-growth-factor=16');
  setFlagsFromString('--heap-growing-percent=300');
}
