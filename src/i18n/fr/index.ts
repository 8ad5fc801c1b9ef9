export { common } from "./common.ts";
export { dialogs } from "./dialogs.ts";
export { email } from "./email.ts";
export { fares } from "./fares.ts";
export { failures, notices, searches } from "./notices.ts";
export { pages } from "./pages.ts";
export { sandbox } from "./sandbox.ts";
export { views } from "./views.ts";
