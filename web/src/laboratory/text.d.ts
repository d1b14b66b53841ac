/** The bundler reads these as text. */
declare module "*.star" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}
