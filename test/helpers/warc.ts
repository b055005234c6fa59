/** One WARC record. By default it is a crawler's capture of an HTML page. */
export function warcRecord(url, body, { type = 'response', status = 200, http = {}, warc = {} } = {}) {
  const lines = (headers) =>
    Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('');
  const head =
    type === 'response' ? `HTTP/1.1 ${status} Status\r\n${lines({ 'Content-Type': 'text/html', ...http })}\r\n` : '';
  const block = Buffer.concat([Buffer.from(head), Buffer.from(body)]);
  const headers = {
    'WARC-Type': type,
    'WARC-Target-URI': url,
    'WARC-Date': '2020-05-01T00:00:00Z',
    'Content-Type': type === 'response' ? 'application/http; msgtype=response' : 'text/html',
    ...warc,
    'Content-Length': block.length,
  };
  return Buffer.concat([Buffer.from(`WARC/1.0\r\n${lines(headers)}\r\n`), block, Buffer.from('\r\n\r\n')]);
}
