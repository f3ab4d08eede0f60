declare module "*.yaml" {
  const data: unknown;
  export default data;
}

declare module "*?raw" {
  const text: string;
  export default text;
}

declare const BUILD_VERSION: string;

/** Differs whenever the source does. What was derived by another build is derived again. */
declare const BUILD_DIGEST: string;
