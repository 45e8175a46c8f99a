// WebAuthn, to and from its JSON forms, which Safari converts by itself only since 18.4.

import { toBytes, toText } from "./base64.js";

const IP_ADDRESS = /^[\d.]+$|^\[/;
const RESPONSE_BYTES = ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"];

/** A passkey belongs to a host's name, and needs HTTPS or localhost. */
export const hasPasskeys = () => "PublicKeyCredential" in window && !IP_ADDRESS.test(location.hostname);

const withIdBytes = (entity) => ({ ...entity, id: toBytes(entity.id) });

function asJson(credential) {
  const { id, rawId, type, authenticatorAttachment, response } = credential;
  const parts = RESPONSE_BYTES.filter((name) => response[name]).map((name) => [name, toText(response[name])]);
  return {
    id,
    rawId: toText(rawId),
    type,
    authenticatorAttachment: authenticatorAttachment ?? undefined,
    response: { ...Object.fromEntries(parts), transports: response.getTransports?.() },
    clientExtensionResults: credential.getClientExtensionResults(),
  };
}

async function ask(method, options) {
  try {
    const publicKey = { ...options, challenge: toBytes(options.challenge) };
    return { credential: asJson(await navigator.credentials[method]({ publicKey })) };
  } catch (error) {
    return { error: error.name };
  }
}

export function createPasskey(options) {
  const excludeCredentials = options.excludeCredentials?.map(withIdBytes);
  return ask("create", { ...options, user: withIdBytes(options.user), excludeCredentials });
}

export function getPasskey(options) {
  return ask("get", { ...options, allowCredentials: options.allowCredentials?.map(withIdBytes) });
}
