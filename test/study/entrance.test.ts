import { describe, expect, it } from 'vitest';
import { closeStudy } from '../../study/lifecycle.ts';
import { setAside, takeBack } from '../../study/sessions/leaving.ts';
import { readParticipants, readRecruits, readTrials } from '../../study/store/responses.ts';
import { answer, briefed, enrol, postForm, PROLIFIC, running } from './helpers.ts';

const CODE = /\b[\dA-Z]{4}-[\dA-Z]{4}-[\dA-Z]{4}\b(?!")/;
const textAt = async (url, headers) => (await fetch(url, { headers })).text();
const codeOf = async ({ url }) => CODE.exec(await textAt(url))[0];
const asAsked = ({ html }) => (html.includes('“Not relevant”') ? 'irrelevant' : 'relevant');
const contrary = (step) => (asAsked(step) === 'relevant' ? 'irrelevant' : 'relevant');

describe('an ID in a link', () => {
  it('opens nobody else’s session, which its own code does', async () => {
    const { link } = await running();
    const [one, two] = [await enrol(`${link}?participant=1`), await enrol(`${link}?participant=2`)];
    for (const headers of [{}, { cookie: two.cookie }]) {
      const response = await fetch(`${link}?participant=1`, { headers });
      const text = await response.text();
      expect([response.status, text.includes(one.token), CODE.test(text)]).toEqual([409, false, false]);
      const forced = await postForm(
        `${link}?participant=1`,
        { token: 'x'.repeat(24), version: '1', consent: 'yes' },
        headers,
      );
      expect(forced.headers.get('location')).toBe('/study/kelp?participant=1');
    }
    const resumed = await postForm(`${link}/resume`, { code: await codeOf(one) });
    expect(resumed.headers.get('location')).toBe(new URL(one.url).pathname);
  });

  it('from Prolific goes on only with the submission’s ID, and never shows the code', async () => {
    const { link } = await running({ prolific: PROLIFIC });
    const person = await enrol(`${link}?PROLIFIC_PID=abc&SESSION_ID=own`);
    await person.finish();
    for (const rest of ['', '&SESSION_ID=other'])
      expect((await fetch(`${link}?PROLIFIC_PID=abc${rest}`)).status).toBe(409);
    const again = await fetch(`${link}?PROLIFIC_PID=abc&SESSION_ID=own`);
    const end = await (await fetch(`${again.url}/events`, { method: 'POST', body: '{"events":[]}' })).text();
    expect(end).toContain('CODEDONE');
    expect(again.url + end + (await again.text())).not.toMatch(new RegExp(`${await codeOf(person)}|${person.token}`));
  });
});

describe('a shared browser', () => {
  it('lets the next person start afresh, and its history then shows nothing of the last', async () => {
    const { link, db, study } = await running();
    const first = await enrol(link);
    const [code, headers] = [await codeOf(first), { cookie: first.cookie }];
    const door = await textAt(link, headers);
    expect(door).toContain('Start afresh');
    expect(door).not.toMatch(new RegExp(`${code}|${first.token}`));
    const second = await enrol(`${link}?afresh`, headers);
    expect(await textAt(first.url)).toMatch(/closed here.*name="code"/s);
    expect(await textAt(first.url)).not.toMatch(CODE);
    expect(await first.send(briefed(), answer(1))).toEqual({ status: 200, conflicts: [], handedOver: true });
    expect([...readTrials(db, study())]).toMatchObject([{ participant: 'P001', position: 1 }]);
    expect((await fetch(`${first.url}/2/page`)).status).toBe(404);

    await second.finish();
    expect(await textAt(link, { cookie: second.cookie })).toContain('I agree to take part');
    expect(readParticipants(db, study()).map(({ status }) => status)).toEqual(['active', 'completed']);

    const back = await postForm(`${link}/resume`, { code }, { cookie: second.cookie });
    expect(await textAt(new URL(back.headers.get('location'), link))).toContain(code);
    expect([(await fetch(first.url)).status, (await fetch(second.url)).status]).toEqual([410, 410]);
    expect((await postForm(`${link}/withdraw`, { code })).status).toBe(200);
  });

  it('says that earlier answers are kept when somebody declines in a second tab', async () => {
    const { link } = await running();
    const decline = async (headers) => (await postForm(link, { consent: 'no' }, headers)).text();
    expect(await decline()).toContain('nothing about you was recorded');
    const later = await decline({ cookie: (await enrol(link)).cookie });
    expect(later).toMatch(/still stored.*Withdraw earlier answers/s);
    expect(later).not.toContain('nothing about you');
  });
});

describe('a paid participant', () => {
  it('fails on the only check, and cannot wipe that out by withdrawing', async () => {
    const { link, db, study } = await running({ prolific: PROLIFIC, attentionChecks: 1 });
    const person = await enrol(`${link}?PROLIFIC_PID=abc`);
    expect((await person.finish(contrary)).at(-1).html).toContain('CODEFAIL');
    await postForm(`${link}/withdraw`, { code: await codeOf(person) });
    const again = await postForm(`${link}?PROLIFIC_PID=abc`, { token: 'x'.repeat(24), version: '1', consent: 'yes' });
    expect([again.status, await again.text()]).toEqual([403, expect.stringContaining('cannot take part again')]);
    expect(readRecruits(db, study())).toEqual([]);
  });

  it('who was only too fast is left out of the analysis, and is to be paid', async () => {
    const { link, db, study } = await running({ prolific: PROLIFIC, exclude: { medianMsUnder: 5000 } });
    expect((await (await enrol(`${link}?PROLIFIC_PID=abc`)).finish()).at(-1).html).toContain('CODEDONE');
    expect(readParticipants(db, study())).toMatchObject([{ status: 'excluded' }]);
    expect(readRecruits(db, study())).toMatchObject([{ externalId: 'abc', status: 'completed', reason: null }]);
  });

  it('can be set aside and taken back, and the reason links no pseudonym to an ID', async () => {
    const { link, db, study } = await running({ prolific: PROLIFIC, ratings: false });
    await (await enrol(`${link}?PROLIFIC_PID=first-id`)).finish();
    const unfinished = await enrol(`${link}?PROLIFIC_PID=second-id`);
    expect(() => setAside(db, study(), ['P001'], 'first-id wrote to us')).toThrow(/must not hold/);
    setAside(db, study(), ['P001', 'P002'], 'used a robot');
    expect(JSON.stringify(readRecruits(db, study()))).not.toContain('robot');
    expect(readParticipants(db, study()).map(({ status }) => status)).toEqual(['excluded', 'timed-out']);

    takeBack(db, study(), ['first-id', 'P002']);
    expect(readParticipants(db, study())).toMatchObject([{ status: 'completed', reason: null }, { status: 'active' }]);
    expect((await unfinished.send(briefed(), answer(1))).step.position).toBe(2);
    expect([...readTrials(db, study())]).toHaveLength(9);
  });
});

it('a full or closed study says so on its own page, in its own language', async () => {
  const { link, db } = await running({ participants: { limit: 1 }, language: 'de', wording: { closed: 'Leider zu.' } });
  await enrol(link);
  const full = await textAt(link);
  expect(full).toMatch(/<html lang="de".*Life in the kelp.*Diese Studie hat/s);
  expect(full).not.toMatch(/not allowed/);
  closeStudy(db, 'kelp');
  expect(await textAt(link)).toContain('Leider zu.');
});
