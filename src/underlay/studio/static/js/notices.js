// The line at the foot of the page that says what went wrong.

import { $ } from "./dom.js";

export function showError(error) {
  $("error").hidden = false;
  $("error-text").textContent = error.message;
}

export function clearError() {
  $("error").hidden = true;
}

$("dismiss").addEventListener("click", clearError);
