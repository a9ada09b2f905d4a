// An element that can scroll horizontally must be focusable, for keyboard users.
const SCROLLABLE_SELECTOR = "div.math, .cell_output .text_html:has(table), pre"
for (const element of document.querySelectorAll(SCROLLABLE_SELECTOR)) {
  element.tabIndex = 0
}

// The theme's aria-label differs from the button's visible text, which breaks voice control.
for (const searchButton of document.querySelectorAll(".search-button-field")) {
  searchButton.removeAttribute("aria-label")
}
