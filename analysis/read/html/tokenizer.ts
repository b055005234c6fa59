import { createRequire } from 'node:module';
import type { TokenizerCallbacks } from 'htmlparser2';

/** The members that htmlparser2 calls private. Its version is pinned, and a test holds our tokens to its own. */
declare class TokenizerInside {
  constructor(options: { decodeEntities: boolean }, callbacks: TokenizerCallbacks);
  write(html: string): void;
  pause(): void;
  protected buffer: string;
  protected index: number;
  protected isSpecial: boolean;
  protected fastForwardTo(code: number): boolean;
  protected stateInTagName(code: number): void;
  protected stateInClosingTagName(code: number): void;
  protected stateInAttributeName(code: number): void;
  protected stateBeforeDeclaration(code: number): void;
}

// The package's index would also load a DOM and its tools, which takes as long as reading ten pages.
const require = createRequire(createRequire(import.meta.url).resolve('htmlparser2'));
const Tokenizer: typeof TokenizerInside = require('./Tokenizer.js').default;

const SPACE = 0x20;
const HYPHEN = 0x2d;
const GREATER_THAN = 0x3e;
const BRACKET = 0x5b;

/**
 * htmlparser2's tokenizer, which takes a turn of its state machine for each character, made to stride over the
 * characters that cannot change its state. It takes a whole page in one `write`, with one character for each of
 * `bytes`, and leaves entities as they are.
 */
export class StridingTokenizer extends Tokenizer {
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array, callbacks: TokenizerCallbacks) {
    super({ decodeEntities: false }, callbacks);
    this.bytes = bytes;
  }

  /** From `onopentagend`: go on at `position`, as if the tag had no content before it. */
  skipTo(position: number): void {
    this.index = position - 1;
    this.isSpecial = false;
  }

  protected override fastForwardTo(code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  }

  protected override stateInTagName(code: number): void {
    super.stateInTagName(this.strideOverName(code));
  }

  protected override stateInClosingTagName(code: number): void {
    super.stateInClosingTagName(this.strideOverName(code));
  }

  protected override stateInAttributeName(code: number): void {
    super.stateInAttributeName(this.strideOverName(code));
  }

  /** To a browser `<![CDATA[` opens a comment that ends at the next ">", and not at a "]]>" that may never come. */
  protected override stateBeforeDeclaration(code: number): void {
    super.stateBeforeDeclaration(code === BRACKET ? SPACE : code);
  }

  /** Moves to the first character that may end a name, and gives it. */
  private strideOverName(code: number): number {
    const { bytes } = this;
    const last = bytes.length - 1;
    let at = this.index;
    while ((code > GREATER_THAN || code === HYPHEN) && at < last) code = bytes[++at];
    this.index = at;
    return code;
  }
}
