// How much room a figure's picture has. In full screen, everything must fit with no scrolling.

const BASE_FONT = 15; // as in figure.css; a larger font enlarges the whole picture
const SMALLEST_FONT = 12;
const LEAST_PICTURE = 0.55; // of the screen's height

/**
 * In the picture's own pixels. `rest` holds the controls, the read-outs and the buttons.
 * @param {HTMLElement} figure @param {HTMLElement} picture @param {HTMLElement} rest @returns {Room}
 */
export function roomFor(figure, picture, rest) {
  figure.style.fontSize = "";
  let font = Number.parseFloat(getComputedStyle(figure).fontSize);
  /** @param {number} pixels */
  const scaled = (pixels) => Math.floor(pixels / Math.max(1, font / BASE_FONT));
  if (document.fullscreenElement !== figure) return { width: scaled(picture.clientWidth) };

  const screen = picture.parentElement?.clientHeight ?? 0;
  const beside = rest.offsetLeft > picture.offsetLeft;
  while (font > SMALLEST_FONT && rest.offsetHeight > screen * (beside ? 1 : 1 - LEAST_PICTURE)) {
    font = Math.max(SMALLEST_FONT, font - 1);
    figure.style.fontSize = `${font}px`;
  }
  return { width: scaled(picture.clientWidth), height: scaled(beside ? screen : screen - rest.offsetHeight) };
}
