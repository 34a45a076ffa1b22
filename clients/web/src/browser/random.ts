import { bytesToHex, randomBytes } from "@noble/hashes/utils";

/** 16 random bytes. Not `crypto.randomUUID`, which is missing over plain HTTP. */
export const randomHex = () => bytesToHex(randomBytes(16));
