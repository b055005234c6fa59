const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
const SAMPLE_CHARACTERS = 400;
/** Technical writing in Arabic or Hebrew is full of Latin names, so well under half is enough. */
const LEAST_SHARE = 0.25;

/** A value for `dir`. With `auto` alone, an Arabic sentence that opens with a Latin word would run the wrong way. */
export function directionOf(text: string): 'rtl' | 'auto' {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  return (sample.match(RIGHT_TO_LEFT)?.length ?? 0) > sample.length * LEAST_SHARE ? 'rtl' : 'auto';
}
