export default function Goblins() {
  return <h1>Goblin Wars</h1>;
}
