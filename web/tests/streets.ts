// Finding the way in the village, whose plots lie in rows across the street at which the player starts.
import type { Visit } from './harness.ts';

export const smallVillage = ['village', '--set', 'size=600', '--set', 'npcs=100'];

/** To the lane in front of a building, by way of the street. */
export async function walkBefore(visit: Visit, building: RegExp) {
  const [lane, onward] = [await visit.placeBefore(building, 8), await visit.placeBefore(building, 9)];
  const [startX, , startZ] = await visit.page.evaluate(
    () => troupe.session.stage.markers.find(({ name }) => name === 'start').position,
  );
  const street = { x: onward.x - lane.x, z: onward.z - lane.z };
  const onStreet = ({ x, z }: { x: number; z: number }) => {
    const along = (x - startX) * street.x + (z - startZ) * street.z;
    return { x: startX + along * street.x, z: startZ + along * street.z };
  };
  for (const point of [onStreet(await visit.pose('player')), onStreet(lane), lane]) await visit.walkTo(point);
}
