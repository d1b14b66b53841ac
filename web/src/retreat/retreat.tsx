export default function Retreat() {
  return <h1>Retreat</h1>;
}
