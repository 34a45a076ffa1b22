/** Made from `locales/` by `words.js`. */
declare module "virtual:words" {
  type Loader = () => Promise<{ default: Record<string, import("./render").Pattern> }>;
  export const loaders: Record<string, { first: Loader; table: Loader; rest: Loader; operator: Loader }>;
  /** Each language's own name, by its tag. */
  export const languages: Record<string, string>;
}
