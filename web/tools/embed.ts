// Writes the built page as a C++ source, which defines page_files().
import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

const types: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};
const bytesPerLine = 1024;

function literal(bytes: Buffer): string {
  const lines: string[] = [];
  for (let first = 0; first < bytes.length; first += bytesPerLine) {
    const hex = bytes.subarray(first, first + bytesPerLine).toString('hex');
    lines.push(`"${hex.replace(/../g, '\\x$&')}"`);
  }
  return lines.join('\n');
}

export function embed(target: string): Plugin {
  return {
    name: 'troupe-embed',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const entries = Object.values(bundle).map((file) => {
          const packed = gzipSync(file.type === 'chunk' ? file.code : file.source);
          const type = types[extname(file.fileName)] ?? 'application/octet-stream';
          return `{"${file.fileName}", "${type}", {\n${literal(packed)}, ${packed.length}}},`;
        });
        const source = [
          '#include "page_files.h"',
          'std::span<const troupe::inspect::PageFile> troupe::inspect::page_files() {',
          'static constexpr PageFile files[]{',
          ...entries,
          '};',
          'return files;',
          '}',
        ];
        writeFileSync(target, `${source.join('\n')}\n`);
      },
    },
  };
}
