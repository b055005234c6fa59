export type Face = 'plain' | 'bold' | 'code';

const BOLD_NAME = /bold|black|heavy|demi|medi(?!um)|cm\w*bx|sf[bs]x|-b(?:d|i|o)?$/i;
const CODE_NAME = /courier|mono(?!type)|monl|consol|menlo|typewriter|(?:cm|sf)\w?\w?tt/i;

export function faceOfFont(name: string): Face {
  if (CODE_NAME.test(name)) return 'code';
  return BOLD_NAME.test(name) ? 'bold' : 'plain';
}
