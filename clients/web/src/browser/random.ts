/** 16 random bytes. Not `crypto.randomUUID`, which is missing over plain HTTP. */
export const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
