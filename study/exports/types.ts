import type { Content } from '../../files/whole-files.ts';
import type { Subject } from './sheets.ts';

export interface ExportedFile {
  /** Its path in the folder. */
  name: string;
  content: Content;
  /** People adapt it, so a file of this name that is there already is kept. */
  editable?: boolean;
}

/** A format writes either one file or a folder of them. */
export type Format = ({ file(subject: Subject): Content } | { folder(subject: Subject): Iterable<ExportedFile> }) & {
  /** It holds nothing of any participant. */
  materialOnly?: true;
};
