// The language of the page itself. The English wording is the key.

import mandarin from "./mandarin.js";

const isMandarin = (localStorage.getItem("locale") ?? navigator.language).startsWith("zh");
export const locale = isMandarin ? "zh-Hans" : "en";

/** The text in the page's language, with `values` in its {braces}. */
export function t(text, values = {}) {
  const wording = isMandarin && Object.hasOwn(mandarin, text) ? mandarin[text] : text;
  return wording.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Translate what index.html says. It is called before any song is on the page. */
export function translatePage(switcher) {
  document.documentElement.lang = locale;
  for (const element of document.body.querySelectorAll(":not([translate=no])")) {
    for (const name of ["placeholder", "aria-label"]) {
      if (element.hasAttribute(name)) element.setAttribute(name, t(element.getAttribute(name)));
    }
    for (const node of element.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && node.data.trim()) node.data = t(node.data.trim());
    }
  }
  [switcher.textContent, switcher.lang] = isMandarin ? ["English", "en"] : ["中文", "zh-Hans"];
  switcher.addEventListener("click", () => {
    localStorage.setItem("locale", switcher.lang);
    location.reload();
  });
}
