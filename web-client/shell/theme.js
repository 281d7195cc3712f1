// Applies the chosen theme to the page, and to the browser's own bars.

/** @param {import("../ui/prefs.js").Prefs} prefs */
export function followTheme(prefs) {
  const [light, dark] = /** @type {NodeListOf<HTMLMetaElement>} */ (
    document.querySelectorAll("[name=theme-color]")
  );
  const colours = { light: light.content, dark: dark.content };
  const apply = () => {
    const { theme } = prefs.values;
    document.documentElement.dataset.theme = theme;
    light.content = theme === "dark" ? colours.dark : colours.light;
    dark.content = theme === "light" ? colours.light : colours.dark;
  };
  prefs.subscribe(apply);
  apply();
}
