// Arrays of zeros to work in. A page needs some sixty, and a buffer costs far more to make and to collect than a view,
// so they are cut from shared buffers, as Node does with its own. No part is handed out twice. An array keeps its whole
// buffer alive and takes it along to another thread, so what is cached or sent should have a buffer of its own.

const BUFFER_BYTES = 64 * 1024;

let buffer = new ArrayBuffer(0);
let used = 0;

/** Makes room in `buffer`, which it may replace, and says where. */
function reserve(bytes: number): number {
  const size = 8 * Math.ceil(bytes / 8);
  if (used + size > buffer.byteLength) {
    buffer = new ArrayBuffer(BUFFER_BYTES);
    used = 0;
  }
  used += size;
  return used - size;
}

interface ArrayKind<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): T;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
}

function maker<T>(Kind: ArrayKind<T>): (length: number) => T {
  const width = Kind.BYTES_PER_ELEMENT;
  return (length) => {
    if (width * length > BUFFER_BYTES / 4) return new Kind(length);
    const offset = reserve(width * length);
    return new Kind(buffer, offset, length);
  };
}

export const scratch = {
  bytes: maker<Uint8Array>(Uint8Array),
  integers: maker<Int32Array>(Int32Array),
  floats: maker<Float32Array>(Float32Array),
  doubles: maker<Float64Array>(Float64Array),
};
