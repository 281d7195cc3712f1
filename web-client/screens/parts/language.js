// The choice of language. The server words each page, so the choice is a cookie and takes a reload.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, section } from "./widgets.js";

/** Each folder of text/, by the language's own name for itself. */
export const LANGUAGES = {
  de: "Deutsch",
  en: "English",
  es: "Español",
  fr: "Français",
  it: "Italiano",
  "pt-BR": "Português (Brasil)",
  ru: "Русский",
  ar: "العربية",
  ja: "日本語",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
  ko: "한국어",
};

const PATIENCE_MS = 10_000;
const COOKIE = "meowdoku-language";
/** The longest life that browsers grant. */
const LIFE_SECONDS = 400 * 24 * 60 * 60;

/** The chosen language, or "" while the browser's list decides. */
const chosen = () => document.cookie.match(`(?:^|; )${COOKIE}=([\\w-]+)`)?.[1] ?? "";

/**
 * Keeps a choice. Safari keeps a page's cookie for a week, so each visit renews the present one.
 * @param {string} [language]
 */
export function keepLanguage(language = chosen()) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16.4 and plain HTTP have no cookieStore.
  document.cookie = `${COOKIE}=${language}; max-age=${language ? LIFE_SECONDS : 0}; samesite=lax`;
}

/** Resolves once the page can be opened in the cookie's language, with or without a connection. */
async function fetchLanguage() {
  // The service worker answers only GET, so this reaches the network.
  const answer = await fetch("./", { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!answer.ok) throw new Error("The server is down.");
  // A worker's script lists one language's files, so another language is another worker.
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => {});
  await registration?.update();
  const worker = registration?.installing ?? registration?.waiting;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The language's files did not arrive.");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

/** @param {import("../../shell/router.js").Context} context */
export function languagePicker({ notify, session }) {
  const label = t("pages.settings.language");
  const onchange = async () => {
    const before = chosen();
    keepLanguage(select.value);
    select.disabled = true;
    try {
      // A reload would lose moves that only this tab holds.
      const { waiting, storageAtRisk } = session.view.status;
      if (chosen() !== select.value) throw new RangeError(t("pages.settings.language.blocked"));
      if (waiting && storageAtRisk) throw new Error("Moves are waiting.");
      await fetchLanguage();
      // A language in the address would overrule the choice.
      history.replaceState(history.state, "", location.pathname + location.hash);
      location.reload();
    } catch (error) {
      keepLanguage(before);
      Object.assign(select, { value: before, disabled: false });
      notify(error instanceof RangeError ? error.message : t("common.needs-connection"));
    }
  };
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { class: "field", "aria-label": label, onchange },
    h("option", { value: "" }, t("pages.settings.language.automatic")),
    Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value }, name)),
  );
  select.value = chosen();
  return section(label, select, aside(t("pages.settings.language.made")));
}
