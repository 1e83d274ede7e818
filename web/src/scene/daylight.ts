// The colours of the sky and its lights at each hour.
import { Color, DirectionalLight, HemisphereLight, MathUtils, Vector3 } from 'three';
import type { CalendarDate } from '../link/protocol.ts';

// As in src/society/calendar.cpp.
const dawn = 6;
const dusk = 20;
/** Before dusk and after dawn, the light is golden for so many hours. */
const goldenHours = 2;

/** The lights' colours are times their strength. */
export type Tints = Record<'horizon' | 'zenith' | 'sun' | 'fill' | 'sky' | 'ground' | 'cloud', Color>;

export interface Lighting extends Tints {
  /** At night, towards the moon. */
  towardsSun: Vector3;
  starlight: number;
}

const light = (colour: string, strength = 1): Color => new Color(colour).multiplyScalar(strength);

const day: Tints = {
  horizon: light('#dcebf2'),
  zenith: light('#4f9be0'),
  sun: light('#ffefd2', 1.9),
  fill: light('#dbe6ff', 0.9),
  sky: light('#dde8ff', 1.8),
  ground: light('#ffe9cf', 1.8),
  cloud: light('#c4cbd6'),
};
const golden: Tints = {
  horizon: light('#f7c493'),
  zenith: light('#5a76b8'),
  sun: light('#ffb067', 2.6),
  fill: light('#b5b8ee', 0.6),
  sky: light('#cfc4e6', 1.4),
  ground: light('#e8bd9c', 1.2),
  cloud: light('#dba28f'),
};
const night: Tints = {
  horizon: light('#26325a'),
  zenith: light('#0a1029'),
  sun: light('#a6bcff', 0.55),
  fill: light('#7088d8', 0.2),
  sky: light('#7f97e8', 0.6),
  ground: light('#66709e', 0.45),
  cloud: light('#1d2442'),
};

/** Of a world with no nights. */
export const steadyLight: Lighting = { ...day, towardsSun: new Vector3(0.55, 0.78, 0.36).normalize(), starlight: 0 };

/** East is +x. It keeps above the horizon, where shadows would be endless. */
function onArc(share: number): Vector3 {
  // In steps, or the shadows' edges would crawl.
  const angle = (Math.PI * Math.round(400 * MathUtils.clamp(share, 0, 1))) / 400;
  return new Vector3(Math.cos(angle), 0.2 + 0.8 * Math.sin(angle), 0.45).normalize();
}

export function lightingAt({ hour, daylight }: CalendarDate): Lighting {
  const isDay = hour >= dawn && hour < dusk;
  const height = MathUtils.smoothstep(Math.min(hour - dawn, dusk - hour), 0.3, goldenHours);
  const mixed = (name: keyof Tints): Color =>
    night[name].clone().lerp(golden[name].clone().lerp(day[name], height), daylight ** 2);
  return {
    horizon: mixed('horizon'),
    zenith: mixed('zenith'),
    // It is out as the sun and the moon change places.
    sun: mixed('sun').multiplyScalar(Math.min(4 * Math.abs(daylight - 0.5), 1)),
    fill: mixed('fill'),
    sky: mixed('sky'),
    ground: mixed('ground'),
    cloud: mixed('cloud'),
    towardsSun: onArc(isDay ? (hour - dawn) / (dusk - dawn) : ((hour + 24 - dusk) % 24) / (24 - dusk + dawn)),
    starlight: Math.max(1 - 2 * daylight, 0),
  };
}

export class Lamps {
  readonly sun = new DirectionalLight();
  /** Opposite the sun, it keeps the walls in the shade apart. */
  private readonly fill = new DirectionalLight();
  private readonly ambient = new HemisphereLight();
  readonly all = [this.sun, this.sun.target, this.fill, this.ambient];

  shine({ sun, fill, sky, ground, towardsSun }: Lighting): void {
    this.sun.color.copy(sun);
    this.sun.position.copy(this.sun.target.position).add(towardsSun);
    this.fill.color.copy(fill);
    this.fill.position.set(-towardsSun.x, 0, -0.64 * towardsSun.z);
    this.ambient.color.copy(sky);
    this.ambient.groundColor.copy(ground);
  }
}
