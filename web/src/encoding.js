// Byte order marks, which this build of the command leaves to the browser.

/** The encoding that a file's first bytes announce, if they do.
 * @param {Uint8Array} bytes */
function markedEncoding(bytes) {
  const marks = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };
  return Object.entries(marks).find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0];
}

/** As UTF-8 without a mark. Bytes that are not valid UTF-8 stay, for the command to judge.
 * @param {Uint8Array} bytes */
export function asUtf8(bytes) {
  const encoding = markedEncoding(bytes);
  if (encoding === "utf-8") return bytes.subarray(3);
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}
