// One chunk, which no page loads until a dialog is opened.
export { Help } from "./help";
export { Palette } from "./palette";
