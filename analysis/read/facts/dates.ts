const ENGLISH_MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const WITH_TIME = /^\s*(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:(Z|UTC|GMT)|([+-]\d\d):?(\d\d))?\s*$/;
/** Each names its parts y, m and d. Days and months with slashes between them may come in either order. */
const SPELLINGS = [
  /(?<!\d)(?<y>\d{4}) ?[-/.年년] ?(?<m>\d\d?) ?[-/.月월] ?(?<d>\d\d?)(?!\d)/u,
  /^(?<y>\d{4})(?<m>\d\d)(?<d>\d\d)(?:T|$)/u,
  /(?<!\d)(?<d>\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(?<m>\p{L}{3,12})[.,]*[ -](?:de )?(?<y>\d{4})(?!\d)/u,
  /(?<!\p{L})(?<m>\p{L}{3,12})\.? (?<d>\d\d?)(?:st|nd|rd|th)?,? (?<y>\d{4})(?!\d)/u,
  /(?<![\d.])(?<d>\d\d?)\. ?(?<m>\d\d?)\. ?(?<y>\d{4})(?!\d)/u,
  /(?<!\d)(?<d>1[3-9]|[23]\d)[/-](?<m>\d\d?)[/-](?<y>\d{4})(?!\d)/u,
  /(?<!\d)(?<m>\d\d?)[/-](?<d>1[3-9]|[23]\d)[/-](?<y>\d{4})(?!\d)/u,
];

/** The first date in a text, in ISO 8601, and where it starts. A date that could be read in two ways is none. */
export function findDate(text: string, language = ''): { date: string; start: number; end: number } | undefined {
  if (!/\d{4}/.test(text)) return undefined;
  let first: ReturnType<typeof findDate>;
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    if (!match || (first && first.start <= match.index)) continue;
    const { y, m, d } = match.groups!;
    const date = dayOf(Number(y), Number(m) || monthOf(m.toLowerCase(), language), Number(d));
    if (date) first = { date, start: match.index, end: match.index + match[0].length };
  }
  return first;
}

/** A date from metadata, with its time if it has one in ISO 8601. */
export function readDate(value: string | undefined, language?: string): string | undefined {
  if (!value || value.length > 100) return undefined;
  const [, day, time, utc, hours, minutes] = WITH_TIME.exec(value) ?? [];
  if (!day) return findDate(value.trim(), language)?.date;
  const [year, month, date] = day.split('-').map(Number);
  const whole = `${day}T${time}${utc ? 'Z' : hours ? `${hours}:${minutes}` : ''}`;
  return dayOf(year, month, date) && (Number.isNaN(Date.parse(whole)) ? day : whole);
}

/** Programs write the year 1 or the first day of 1970 where they have no date. */
function dayOf(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal = year > 1600 && year < 2200 && date.getUTCMonth() === month - 1 && Math.abs(date.getTime()) > 864e5;
  return isReal ? `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}` : undefined;
}

const monthsByLanguage = new Map<string, string[]>();

/** From 1, or 0 for a word that is no month's name or the start of one. */
function monthOf(word: string, language: string): number {
  const among = (names: string[]): number => names.findIndex((name) => name.startsWith(word)) + 1;
  const code = /^[a-z]{2}\b/.exec(language.toLowerCase())?.[0] ?? 'en';
  if (code === 'en') return among(ENGLISH_MONTHS);
  if (!monthsByLanguage.has(code)) {
    // With a day beside it, a month has the form that it takes in a date.
    const format = new Intl.DateTimeFormat(code, {
      day: 'numeric',
      month: 'long',
      calendar: 'gregory',
      timeZone: 'UTC',
    });
    const nameOf = (month: number): string =>
      format
        .formatToParts(Date.UTC(2001, month, 9))
        .find(({ type }) => type === 'month')!
        .value.toLowerCase();
    monthsByLanguage.set(
      code,
      ENGLISH_MONTHS.map((_, month) => nameOf(month)),
    );
  }
  return among(monthsByLanguage.get(code)!) || among(ENGLISH_MONTHS);
}
