import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { checkDatabase, lockFile, openDatabase, readDatabase, restDatabase } from '../../files/database.ts';
import { withFaultsExplained } from '../../files/faults.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';

const FIRST = ["CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')"];
const SECOND = [...FIRST, (database) => database.exec('ALTER TABLE notes ADD COLUMN stars DEFAULT 3')];

function saved(migrations = FIRST) {
  const file = join(scratchFolder(), 'data', 'test.sqlite');
  restDatabase(openDatabase(file, migrations));
  return file;
}

function notesIn(database) {
  const notes = database.prepare('SELECT * FROM notes').all();
  database.close();
  return notes;
}

test('a new file and its folder are private', () => {
  const file = saved();
  expect([dirname(file), file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test.each([openDatabase, readDatabase])('an older file is migrated whole (%#)', (open) => {
  expect(notesIn(open(saved(), SECOND))).toEqual([{ text: 'kept', stars: 3 }]);
});

test('a migration that fails leaves the file at its version', () => {
  const file = saved();
  expect(() => openDatabase(file, [...SECOND, 'NONSENSE'])).toThrow('syntax error');
  expect(notesIn(openDatabase(file, FIRST))).toEqual([{ text: 'kept' }]);
});

test.each([openDatabase, readDatabase, checkDatabase])('a newer or damaged file is refused untouched (%#)', (open) => {
  const file = saved(SECOND);
  const before = readFileSync(file);
  expect(() => open(file, FIRST)).toThrow(/written by a newer Skimtree.*Upgrade/);
  expect(readFileSync(file)).toEqual(before);
  writeFileSync(file, before.fill(7, 0, 200));
  expect(() => open(file, SECOND)).toThrow(`${file} is damaged`);
  expect(readFileSync(file)).toEqual(before);
});

test('a check finds damage that opening does not', () => {
  const file = saved();
  writeFileSync(file, readFileSync(file).fill(7, 4096));
  expect(() => checkDatabase(file, FIRST)).toThrow('is damaged');
});

test('a full disk is named, and what was saved stays', () => {
  const file = saved();
  const database = openDatabase(file, FIRST);
  database.pragma('max_page_count = 4');
  expect(() => withFaultsExplained(file, () => database.exec('INSERT INTO notes VALUES (zeroblob(1e6))'))).toThrow(
    'is full',
  );
  expect(notesIn(database)).toEqual([{ text: 'kept' }]);
});

test('a read-only folder can be read, and says so when written to', () => {
  const file = saved();
  chmodSync(file, 0o444);
  for (const folder of [dirname(file), join(file, '../..')]) chmodSync(folder, 0o555);
  // Root may write anywhere.
  const user = process.geteuid();
  if (user === 0) process.seteuid(65_534);
  try {
    expect(notesIn(readDatabase(file, FIRST))).toEqual([{ text: 'kept' }]);
    for (const path of [file, join(file, '../new.sqlite'), join(file, '../more/new.sqlite')]) {
      expect(() => openDatabase(path, FIRST)).toThrow('cannot be written');
      expect(() => lockFile(path)).toThrow('cannot be written');
    }
  } finally {
    process.seteuid(user);
    for (const folder of [dirname(file), join(file, '../..')]) chmodSync(folder, 0o700);
  }
});

test('a file in the place of the folder is named', () => {
  expect(() => openDatabase(join(saved(), 'test.sqlite'), FIRST)).toThrow('A file is in the way');
});

test('a lock has one holder at a time', () => {
  const file = saved();
  const unlock = lockFile(file);
  expect(() => lockFile(file)).toThrow('Another process is writing');
  unlock();
  lockFile(file)();
});

test('a compiled SQLite that is missing, or not for this Node, is explained', () => {
  const folder = writeFiles({ 'package.json': '{}', 'other.node': 'not a library' });
  const findBinding = createRequire(import.meta.url)('bindings');
  for (const load of [
    () => findBinding({ bindings: 'better_sqlite3.node', module_root: folder }),
    () => new Sqlite(':memory:', { nativeBinding: join(folder, 'other.node') }),
  ]) {
    expect(() => withFaultsExplained('file', load)).toThrow('npm rebuild better-sqlite3');
  }
});
