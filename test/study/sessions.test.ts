import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { runPilot } from '../../server/study/pilot.ts';
import { closeStudy, launchStudy } from '../../study/lifecycle.ts';
import { setAside } from '../../study/sessions/leaving.ts';
import { readEvents, readParticipants, readRecruits, readTrials } from '../../study/store/responses.ts';
import { previewLink, researcherLink } from '../../study/store/secret.ts';
import { answer, briefed, enrol, event, postForm, PROLIFIC, running, serve, workspace } from './helpers.ts';

describe('answers', () => {
  it('are stored once, in turn, and the first stands', async () => {
    const { link, db, study } = await running();
    const { send } = await enrol(link);
    expect((await send(answer(1))).status).toBe(409);
    const first = [briefed(), event('shown', 1), event('shown', 1), answer(1, 'relevant', 1234)];
    expect(await send(...first)).toMatchObject({ status: 200, step: { kind: 'rate', position: 1 } });
    expect(await send(...first, answer(1, 'relevant', 99))).toMatchObject({ status: 200, conflicts: [] });

    const [other, early] = [answer(1, 'irrelevant'), answer(3)];
    const reply = await send(other, early, event('rating', 1, { rating: 4 }));
    expect(reply).toMatchObject({ status: 409, conflicts: [other.id, early.id], step: { kind: 'judge', position: 2 } });
    expect([...readTrials(db, study())]).toMatchObject([
      { position: 1, relevant: 1, rtMs: 1234, rating: 4, attempt: 2 },
    ]);
    expect([...readEvents(db, study())].map(({ type }) => type)).toEqual([
      'briefed',
      'shown',
      'shown',
      'answer',
      'rating',
    ]);
  });

  it('are refused whole when one is malformed', async () => {
    const { link, db, study } = await running();
    const { send } = await enrol(link);
    const impossible = answer(1);
    impossible.data.hiddenMs = 5000;
    const response = await fetch(`${(await enrol(link)).url}/events`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ events: [briefed(), impossible] }),
    });
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringMatching(/hidden time/)]);
    expect([...readEvents(db, study())]).toEqual([]);
    expect((await send()).step.kind).toBe('briefing');
  });

  it('are not acknowledged while the database cannot be written', async () => {
    const { link, service, db, study } = await running();
    const { url, send } = await enrol(link);
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const events = [briefed(), answer(1)];
    service.db.pragma('query_only = ON');
    expect((await fetch(`${url}/events`, { method: 'POST', body: JSON.stringify({ events }) })).status).toBe(503);
    expect(log.mock.calls).toEqual([[expect.stringMatching(/cannot be written/)]]);
    service.db.pragma('query_only = OFF');
    expect((await send(...events)).status).toBe(200);
    expect([...readTrials(db, study())]).toHaveLength(1);
  });

  it('are scored against the same person’s answer to the page', async () => {
    const { link, db, study } = await running();
    await (
      await enrol(link)
    ).finish(({ html }) => (html.includes('data-page') && html.includes('otter diet') ? 'irrelevant' : 'relevant'));
    const summaries = [...readTrials(db, study())].filter(({ phase }) => phase === 'summary');
    expect(summaries.map(({ page, truth }) => page + truth).sort()).toEqual(['d11', 'd21', 'd30', 'd40']);
    expect(summaries.every(({ words, stimulusHash }) => words > 0 && stimulusHash.length === 64)).toBe(true);
  });
});

describe('the browser', () => {
  it('gets no condition, no page before its turn, and the code only at the end', async () => {
    const { link } = await running({ prolific: PROLIFIC });
    const person = await enrol(`${link}?PROLIFIC_PID=abc`);
    await person.send(briefed());
    for (const position of [1, 5]) expect((await fetch(`${person.url}/${position}/page`)).status).toBe(404);
    const steps = await person.finish();
    const pages = await Promise.all(
      [`${link}?PROLIFIC_PID=new`, person.url].map(async (url) => (await fetch(url)).text()),
    );
    expect(JSON.stringify([steps.slice(0, -1), pages])).not.toMatch(/alpha|omega|CODE[A-Z]/);
    expect(steps.at(-1)).toMatchObject({ redirect: 'http://127.0.0.1:1/complete?cc=CODEDONE' });
  });
});

describe('a participant', () => {
  it('has one session, by cookie, by a form sent twice, or by the ID in their link', async () => {
    const { link, db, study } = await running();
    const { url, token, cookie } = await enrol(link);
    expect(await (await fetch(link, { headers: { cookie } })).text()).toContain('A session is under way');
    expect(url).toContain((await postForm(`${link}/resume`, {}, { cookie })).headers.get('location'));
    await postForm(link, { token, version: '1', consent: 'yes' });
    expect(readParticipants(db, study())).toMatchObject([{ pseudonym: 'P001', consentVersion: '1' }]);

    const named = await enrol(`${link}?participant=lab-7`);
    expect((await fetch(`${link}?participant=lab-7`, { headers: { cookie: named.cookie } })).url).toBe(named.url);
  });

  it('is turned away without an ID from Prolific, and leaves no row without consent', async () => {
    const { link, db, study } = await running({ prolific: PROLIFIC });
    expect(await (await fetch(`${link}?PROLIFIC_PID={{%25PROLIFIC_PID%25}}`)).text()).toMatch(/placeholder/);
    expect((await fetch(link)).status).toBe(400);
    expect(await (await postForm(`${link}?PROLIFIC_PID=abc`, { consent: 'no' })).text()).toMatch(/CODENO/);
    expect(readParticipants(db, study())).toEqual([]);
  });

  it('gets the emptiest row, which a timeout frees without losing answers', async () => {
    const { link, db, study } = await running({ participants: { limit: 3 } });
    const people = [await enrol(link), await enrol(link), await enrol(link)];
    expect((await fetch(link)).status).toBe(403);
    db.exec(`UPDATE participants SET expiresAt = '2020-01-01T00:00:00.000Z' WHERE pseudonym = 'P002'`);
    expect((await people[1].send(briefed(), answer(1))).step.key).toBe('timed-out');
    await enrol(link);
    const rows = readParticipants(db, study()).map(({ designRow, status }) => `${designRow} ${status}`);
    expect(rows).toEqual(['0 active', '1 timed-out', '2 active', '1 active']);
    expect([...readTrials(db, study())]).toMatchObject([{ participant: 'P002' }]);
  });

  it('can be set aside, which frees their row and gives no code to one who has not finished', async () => {
    const { link, db, study } = await running({ prolific: PROLIFIC });
    const [returned, rejected] = [await enrol(`${link}?PROLIFIC_PID=a`), await enrol(`${link}?PROLIFIC_PID=b`)];
    await rejected.finish();
    expect(() => setAside(db, study(), ['a', 'nobody'], 'typo')).toThrow(/"nobody"/);
    setAside(db, study(), ['a', 'P002'], 'returned');
    expect((await returned.send()).step.html).not.toContain('CODE');
    expect(readParticipants(db, study())).toMatchObject([
      { status: 'timed-out', reason: 'returned' },
      { status: 'excluded', trialsDone: 8 },
    ]);
  });

  it('stays set aside though the last answer arrives afterwards', async () => {
    const { link, db, study } = await running({ ratings: false });
    const { send } = await enrol(link);
    await send(briefed(), ...[1, 2, 3, 4, 5, 6, 7].map((position) => answer(position)));
    setAside(db, study(), ['P001'], 'returned');
    await send(answer(8));
    expect(readParticipants(db, study())).toMatchObject([{ status: 'excluded', reason: 'returned', trialsDone: 8 }]);
  });

  it('has two tries at the comprehension check', async () => {
    const comprehension = [{ question: 'What is judged?', options: ['The prose', 'The page'], answer: 'The page' }];
    const { link } = await running({ comprehension, prolific: PROLIFIC });
    const [careful, careless] = [await enrol(`${link}?PROLIFIC_PID=a`), await enrol(`${link}?PROLIFIC_PID=b`)];
    expect((await careful.send(briefed([0]))).step.html).toMatch(/one more try/);
    expect((await careful.send(briefed([1]))).step.kind).toBe('judge');
    expect((await careless.send(briefed([0]), briefed([0]))).step.html).toMatch(/CODEOUT/);
  });

  it('is flagged, not deleted, for failed checks or haste', async () => {
    const { link, db, study } = await running({
      attentionChecks: 2,
      exclude: { medianMsUnder: 4001 },
      prolific: PROLIFIC,
    });
    const asked = ({ html }) => (html.includes('“Not relevant”') ? 'irrelevant' : 'relevant');
    const contrary = (step) => (asked(step) === 'relevant' ? 'irrelevant' : 'relevant');
    expect((await (await enrol(`${link}?PROLIFIC_PID=a`)).finish(contrary)).at(-1).html).toMatch(/CODEFAIL/);
    expect((await (await enrol(`${link}?PROLIFIC_PID=b`)).finish(asked)).at(-1).html).toMatch(/CODEDONE/);
    expect(readParticipants(db, study())).toMatchObject([
      { status: 'excluded', reason: 'failed 2 attention checks', trialsDone: 10 },
      { status: 'excluded', reason: 'median time under 4001 ms', failedChecks: 0 },
    ]);
  });

  it('can withdraw by code, which erases them from the disk', async () => {
    const { link, db, study, settings } = await running();
    const [leaving, staying] = [await enrol(`${link}?participant=findable-id`), await enrol(link)];
    const [code] = /\w{4}-\w{4}-\w{4}/.exec((await leaving.finish()).at(-1).html);
    await staying.finish();
    expect((await postForm(`${link}/withdraw`, { code: 'AAAA-AAAA-AAAA' })).status).toBe(404);
    expect((await postForm(`${link}/withdraw`, { code: ` ${code.toLowerCase().replaceAll('-', ' ')}` })).status).toBe(
      200,
    );
    expect((await leaving.send(event('shown', 1))).step.key).toBe('withdrawn');

    const left = [...readTrials(db, study()), ...readEvents(db, study())].map(({ participant }) => participant);
    expect([new Set(left), readRecruits(db, study())]).toEqual([new Set(['P002']), []]);
    expect(readParticipants(db, study())[0]).toMatchObject({ status: 'withdrawn', startedAt: null, finishedAt: null });
    for (const file of readdirSync(settings.data))
      expect(readFileSync(join(settings.data, file)).includes('findable-id')).toBe(false);
  });
});

describe('a draft', () => {
  it('is open to previews and pilots alone, and is served as soon as it is launched', async () => {
    const { db, settings, create, study } = workspace();
    const { origin } = await serve(settings);
    const link = `${origin}/study/kelp`;
    await create({ practiceTopics: ['2'], attentionChecks: 2 });
    expect((await fetch(link)).status).toBe(404);
    expect((await fetch(`${link}?preview=wrong`)).status).toBe(403);
    const steps = await (await enrol(previewLink(origin, db, study()))).finish();
    expect(steps.slice(0, 3).map(({ kind }) => kind)).toEqual(['judge', 'rate', 'feedback']);
    await runPilot(settings, study(), 4);
    expect([...readParticipants(db, study()), ...readTrials(db, study()), ...readEvents(db, study())]).toEqual([]);
    expect(readParticipants(db, study(), { pilot: true }).map(({ mode, status }) => mode + status)).toEqual(
      Array(4).fill('pilotcompleted'),
    );

    await launchStudy(db, 'kelp');
    const person = await enrol(link);
    closeStudy(db, 'kelp');
    expect((await fetch(link)).status).toBe(403);
    expect((await person.finish()).at(-1).key).toBe('finished');
  });
});

describe("the researcher's pages", () => {
  it('need the secret, and a token for any change', async () => {
    const { db, settings, create, study } = workspace();
    await create();
    const { origin } = await serve(settings);
    const page = `${origin}/researcher/kelp`;
    for (const path of ['', '/progress', '/report', '/ethics', '?secret=wrong'])
      expect((await fetch(page + path)).status).toBe(401);

    const signIn = await fetch(researcherLink(origin, db), { redirect: 'manual' });
    expect(signIn.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    const cookie = signIn.headers.get('set-cookie').split(';')[0];
    for (const path of ['/progress', '/report', '/ethics'])
      expect((await fetch(page + path, { headers: { cookie } })).status).toBe(200);
    const [, csrf] = /name="csrf" value="(.+?)"/.exec(await (await fetch(page, { headers: { cookie } })).text());
    expect((await postForm(`${page}/launch`, {}, { cookie })).status).toBe(403);
    expect((await postForm(`${page}/launch`, { csrf }, { cookie, 'Sec-Fetch-Site': 'cross-site' })).status).toBe(403);
    expect((await postForm(`${page}/launch`, { csrf })).status).toBe(401);
    expect(study().state).toBe('draft');
    await postForm(`${page}/launch`, { csrf }, { cookie });
    expect(study().state).toBe('launched');
  });
});
