// Light or dark: the system's choice, until the reader makes one. The playground shares this.

const THEME_KEY = "turnback-theme";
const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

/** The browser's storage, which a sandboxed frame or a private window may be denied. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Applies the reader's choice, now and when another tab or frame changes it.
 * @param {() => void} onChange
 * @returns {() => void} What switches it. */
function followTheme(onChange) {
  const { style } = document.documentElement;
  const stored = () => storage()?.getItem(THEME_KEY) ?? "";
  /** @type {(scheme: string) => void} */
  const apply = (scheme) => {
    style.colorScheme = scheme;
    onChange();
  };
  style.colorScheme = stored();
  addEventListener("storage", ({ key }) => key === THEME_KEY && apply(stored()));
  PREFERS_DARK.addEventListener("change", onChange);
  return () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : PREFERS_DARK.matches;
    apply(isDark ? "light" : "dark");
    storage()?.setItem(THEME_KEY, style.colorScheme);
  };
}
