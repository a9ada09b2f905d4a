// reveal.js ignores key presses while a form control has focus, so explorers must release it.

function releaseFocus() {
  document.activeElement.blur()
}

/** Release focus after the control has handled the current event. */
function scheduleFocusRelease() {
  setTimeout(releaseFocus)
}

function handleClick(event) {
  const isPointerClick = event.detail > 0 // 0 if the keyboard activated the control
  if (isPointerClick) scheduleFocusRelease()
}

/** Whether reveal.js gets the key. A slider keeps the arrow keys; other controls keep Space. */
function isNavigationKey(key, control) {
  if (key.startsWith("Page") || key === "Escape") return true
  return control.type === "range" ? key === " " : key.startsWith("Arrow")
}

/** Send a key press either to reveal.js or to the focused control, never to both. */
function handleKeyDown(event) {
  if (isNavigationKey(event.key, event.target)) {
    event.preventDefault()
    releaseFocus()
  } else if (event.key === " " || event.key === "Enter") {
    event.stopPropagation()
  }
}

for (const explorer of document.querySelectorAll(".linreg-explorer")) {
  explorer.dataset.preventSwipe = "true"
  explorer.addEventListener("pointerup", scheduleFocusRelease)
  explorer.addEventListener("click", handleClick)
  explorer.addEventListener("keydown", handleKeyDown)
}
