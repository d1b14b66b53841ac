/** esbuild imports these files as strings; see the build script in package.json. */
declare module "*.star" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}
