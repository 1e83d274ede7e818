// The whole world at a glance: a map of everyone by level of detail, and the watchdog's troubles.
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { dotsOf } from '../link/census.ts';
import { type Census, details } from '../link/protocol.ts';
import type { Relief } from '../scene/relief.ts';
import type { ViewProps } from '../ui/parts.tsx';
import { Link } from './link.tsx';

const pixels = 432;
const landPixels = 144;
const detailColours = { full: '#ffc53d', simplified: '#4fd8ff', dormant: '#e9a8ff' };

/** Dim, so that the dots stand out. */
function paintLand(relief: Relief, [left, top, width]: [number, number, number], water: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: landPixels, height: landPixels });
  const image = new ImageData(landPixels, landPixels);
  const metres = (pixel: number): number => ((pixel + 0.5) * width) / landPixels;
  for (let pixel = 0; pixel < landPixels ** 2; pixel++) {
    const ground = relief.at(left + metres(pixel % landPixels), top + metres(Math.floor(pixel / landPixels)));
    if (!ground) continue;
    const { r, g, b } = ground.colour.convertLinearToSRGB();
    image.data.set(ground.height < water ? [60, 130, 230, 130] : [255 * r, 255 * g, 255 * b, 100], 4 * pixel);
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

function paintMap(context: CanvasRenderingContext2D, land: HTMLCanvasElement | null, census: Census): void {
  const scale = pixels / census.width;
  context.clearRect(0, 0, pixels, pixels);
  if (land) context.drawImage(land, 0, 0, pixels, pixels);
  const dots = dotsOf(census);
  const size = dots.length > 2000 ? 2 : 4;
  for (const [level, name] of [...details.entries()].reverse()) {
    context.fillStyle = detailColours[name];
    for (const { x, z } of dots.filter((dot) => dot.level === level))
      context.fillRect(
        (x - census.corner[0]) * scale - size / 2,
        (z - census.corner[2]) * scale - size / 2,
        size,
        size,
      );
  }
}

export function WorldMap({ theatre, frame: { census } }: ViewProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { relief, waterHeight } = theatre.level;
  const {
    width,
    corner: [left, , top],
  } = census;
  const land = useMemo(
    () => relief && paintLand(relief, [left, top, width], waterHeight),
    [relief, left, top, width, waterHeight],
  );
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context) paintMap(context, land, census);
  }, [land, census]);
  const visit = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const box = currentTarget.getBoundingClientRect();
    theatre.visit(left + (width * (clientX - box.left)) / box.width, top + (width * (clientY - box.top)) / box.height);
  };
  const share = (metres: number): string => `${(100 * metres) / width}%`;
  return (
    <details open>
      <summary>Levels of detail</summary>
      <button type="button" className="map" aria-label="Map" title="A click moves the camera there" onClick={visit}>
        <canvas ref={canvas} width={pixels} height={pixels} />
        <i style={{ left: share(theatre.focus.x - left), top: share(theatre.focus.z - top) }} />
      </button>
      <ul className="counts" aria-label="Counts">
        {details.map((name, level) => (
          <li key={name}>
            <i className="dot" style={{ background: detailColours[name] }} />
            {census.counts[level]?.toLocaleString('en')} <small>{name}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Troubles({ session, frame: { census } }: ViewProps): ReactNode {
  const { troubles, trouble_count } = census;
  if (trouble_count === 0) return <p className="watchdog dim">The watchdog finds nothing wrong.</p>;
  return (
    <details open>
      <summary className="troubled">The watchdog: {trouble_count.toLocaleString('en')} in trouble</summary>
      <ul className="troubles" aria-label="Troubles">
        {troubles.map(({ agent, trouble }) => (
          <li key={`${agent} ${trouble}`} className="legend">
            <Link session={session} name={agent} />
            <small>{trouble}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}
