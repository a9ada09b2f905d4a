// Displays the pre-rendered frame that the inputs select. html_export.py builds the markup.
(async (root) => {
  const findElement = (selector) => root.querySelector(selector)

  // A page may contain the same explorer twice, so each copy needs unique SVG ids.
  const uniqueIdPrefix = root.dataset.name + Math.random().toString(36).slice(2, 8)
  const replaceIdPrefix = (svg) => svg.replaceAll(root.dataset.name, uniqueIdPrefix)
  const panels = findElement(".linreg-panels")
  panels.innerHTML = replaceIdPrefix(panels.innerHTML)

  const gzipBytes = Uint8Array.from(atob(root.dataset.frames), (char) => char.charCodeAt(0))
  const jsonStream = new Blob([gzipBytes]).stream().pipeThrough(new DecompressionStream("gzip"))
  const [overlays, statusTexts] = await new Response(jsonStream).json()

  const inputs = [...root.querySelectorAll("input")]
  const overlay = findElement(".linreg-moving")
  const status = findElement("[role=status]")
  const playButton = findElement("button")
  const playSlider = findElement("[data-play-target]")
  let playTimer = null

  // Updates the readouts, the overlay and the status text from the inputs' values.
  function showSelectedFrame() {
    let frameIndex = 0 // a mixed-radix number, with one digit per input
    for (const input of inputs) {
      if (input.type == "checkbox") {
        frameIndex = 2 * frameIndex + input.checked
        continue
      }
      const readouts = JSON.parse(input.dataset.readouts)
      frameIndex = readouts.length * frameIndex + input.valueAsNumber
      input.nextElementSibling.textContent = readouts[input.value]
      input.setAttribute("aria-valuetext", readouts[input.value])
    }
    overlay.innerHTML = replaceIdPrefix(overlays[frameIndex])
    status.textContent = statusTexts[frameIndex]
  }

  function pausePlayback() {
    clearInterval(playTimer)
    playTimer = null
    playButton.textContent = "Play"
    status.removeAttribute("aria-live")
  }

  // Steps playSlider to its maximum, in at most 12 seconds. At the maximum, it restarts from 0.
  function startPlayback() {
    if (playSlider.value == playSlider.max) playSlider.value = 0
    playButton.textContent = "Pause"
    status.setAttribute("aria-live", "off") // the updates are too frequent for a screen reader
    showSelectedFrame()
    const intervalMs = Math.min(250, 12000 / playSlider.max)
    playTimer = setInterval(() => {
      playSlider.stepUp()
      if (playSlider.value == playSlider.max) pausePlayback()
      showSelectedFrame()
    }, intervalMs)
  }

  playButton.hidden = !playSlider
  playButton.addEventListener("click", () => (playTimer ? pausePlayback() : startPlayback()))
  root.addEventListener("input", (event) => {
    if (event.target == playSlider) pausePlayback()
    showSelectedFrame()
  })
  for (const element of [playButton, ...inputs]) element.disabled = false
  showSelectedFrame()
})(document.currentScript.parentElement)
