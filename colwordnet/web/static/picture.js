// On a narrow screen the picture scrolls sideways: start at the word in its middle.
const frame = document.querySelector(".picture")?.parentElement;
frame?.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, 0);
