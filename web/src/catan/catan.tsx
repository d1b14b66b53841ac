export default function Catan() {
  return <h1>Catan</h1>;
}
