// What a person has set in the menu. The port changes with every start, and only a cookie outlasts that.

export const settings = { sensitivity: 1, invertsMouse: false, volume: 0.6, isFine: true };

const cookieName = 'troupe_settings';

export function changeSettings(changes: Partial<typeof settings>): void {
  Object.assign(settings, changes);
  const value = encodeURIComponent(JSON.stringify(settings));
  // biome-ignore lint/suspicious/noDocumentCookie: not every browser has the Cookie Store API.
  document.cookie = `${cookieName}=${value}; path=/; max-age=31536000; samesite=strict`;
}

export function loadSettings(): void {
  const cookie = document.cookie.split('; ').find((one) => one.startsWith(`${cookieName}=`));
  try {
    const saved = JSON.parse(decodeURIComponent(cookie?.slice(cookieName.length + 1) ?? '{}'));
    for (const [name, usual] of Object.entries(settings)) {
      if (typeof saved[name] === typeof usual) Object.assign(settings, { [name]: saved[name] });
    }
  } catch {
    // The defaults stand.
  }
}
