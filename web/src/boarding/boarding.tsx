export default function Boarding() {
  return <h1>Boarding</h1>;
}
