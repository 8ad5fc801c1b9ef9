export { common } from "./common.ts";
export { email } from "./email.ts";
export { pages } from "./pages.ts";
export { sandbox } from "./sandbox.ts";
export { views } from "./views.ts";
