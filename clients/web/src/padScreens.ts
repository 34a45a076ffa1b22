/** The screens under /p. They are a file of their own in the build, so that the first screen does not wait for them. */

export { NewPadPage } from "./screens/pad/NewPadPage";
export { PadPage } from "./screens/pad/PadPage";
