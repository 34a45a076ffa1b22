/** The screens under /f. They are a file of their own in the build, so that the first screen does not wait for them. */

export { GroupPage } from "./screens/group/GroupPage";
export { NewGroupPage } from "./screens/group/NewGroupPage";
