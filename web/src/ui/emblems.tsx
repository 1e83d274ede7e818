// A small sign for each game in the menu.
import type { ReactNode } from 'react';

const emblems = new Map([
  ['arena', { colour: '#e5484d', path: 'M12 3v6M12 15v6M3 12h6M15 12h6' }],
  ['flag', { colour: '#3e82f7', path: 'M7 20V4l11 4.5L7 13' }],
  ['waves', { colour: '#c2258f', path: 'M4 10l4-4 4 4 4-4 4 4M4 18l4-4 4 4 4-4 4 4' }],
  ['duel', { colour: '#d98a1f', path: 'M5 19L19 5M19 19L5 5M5 14l5 5M19 14l-5 5' }],
  ['village', { colour: '#35a05c', path: 'M4 12l8-7 8 7M7 11v8h10v-8' }],
  ['classics', { colour: '#7a52d6', path: 'M6 19V5h3v3h6V5h3v14zM12 19v-5' }],
]);
const other = { colour: '#596277', path: 'M8 5l11 7-11 7z' };

export function Emblem({ game }: { game: string }): ReactNode {
  const { colour, path } = emblems.get(game) ?? other;
  return (
    <svg className="emblem" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="5" fill={colour} />
      <path d={path} fill="none" stroke="#fff" strokeWidth="2" strokeLinejoin="round" />
    </svg>
  );
}
