// The day and the hour.
import type { ReactNode } from 'react';
import type { CalendarDate } from '../link/protocol.ts';

const minutesADay = 24 * 60;

/** An hour before 0 or after 24 is of another day. */
export function hourText(hour: number): string {
  // A float holds 6:50 as a little less.
  const minutes = ((Math.floor(60 * hour + 0.001) % minutesADay) + minutesADay) % minutesADay;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

/** From 1 to 7, as routines count them. */
export function weekdayOf({ day }: CalendarDate): number {
  return (day % 7) + 1;
}

export function Clock({ date }: { date: CalendarDate }): ReactNode {
  return (
    <output className="clock" aria-label="Clock" aria-live="off">
      <small>Day {date.day + 1}</small> <b>{hourText(date.hour)}</b>
    </output>
  );
}
