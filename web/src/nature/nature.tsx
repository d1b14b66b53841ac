export default function Nature() {
  return <h1>Nature</h1>;
}
