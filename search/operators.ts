/** A query taken apart at its operators. Nothing that a person types is a syntax error. */
export interface Operators {
  /** What is left to look for, the phrases' words included. */
  text: string;
  phrases: string[];
  /** Words and phrases after a minus sign. */
  excluded: string[];
  sites: string[];
  excludedSites: string[];
}

// Phones and word processors turn straight quotes into curly ones. A phrase that is never closed runs to the end.
const PART = /(?:(?<=^|\s)-)?(?:["“”„«＂]([^"“”„»＂]*)["“”»＂]?|[^\s"“”„«＂]+)/g;

// In `--force`, `-5` and `-g` the sign belongs to the word.
const EXCLUSION = /^-(?![\d-]|[a-z]$)./i;

export function readOperators(query: string): Operators {
  const operators: Operators = { text: '', phrases: [], excluded: [], sites: [], excludedSites: [] };
  for (const [part, phrase] of query.matchAll(PART)) {
    const negated = EXCLUSION.test(part);
    const site = /^-?site:(.+)/i.exec(part)?.[1];
    if (site) operators[negated ? 'excludedSites' : 'sites'].push(site);
    else if (negated) operators.excluded.push(phrase ?? part.slice(1));
    else {
      operators.text += `${phrase ?? part} `;
      if (phrase) operators.phrases.push(phrase);
    }
  }
  return operators;
}
