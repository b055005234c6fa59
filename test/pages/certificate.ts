import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

const hex = (text) => Buffer.from(text, 'hex');

function der(tag, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([tag, ...(body.length < 128 ? [] : [0x81]), body.length]), body]);
}

/** A fresh self-signed certificate, so that no private key has to be committed. */
export function selfSigned() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const algorithm = hex('300506032b6570');
  const name = der(0x30, der(0x31, der(0x30, hex('0603550403'), der(0x0c, Buffer.from('test')))));
  const validity = der(0x30, ...['200101000000Z', '490101000000Z'].map((time) => der(0x17, Buffer.from(time))));
  const body = der(
    0x30,
    hex('020101'),
    algorithm,
    name,
    validity,
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
  );
  const certificate = der(0x30, body, algorithm, der(0x03, hex('00'), sign(null, body, privateKey)));
  return {
    cert: new X509Certificate(certificate).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}
