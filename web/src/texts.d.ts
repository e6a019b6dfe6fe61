// The bundler imports these files as their text.
declare module "*.py" {
  const text: string;
  export default text;
}
declare module "*.dlx" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
