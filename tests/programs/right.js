const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const gears = lines.slice(0, 4);

function turn(gear, direction, from) {
  if (gear > 0 && from !== gear - 1 && gears[gear - 1][2] !== gears[gear][6]) turn(gear - 1, -direction, gear);
  if (gear < 3 && from !== gear + 1 && gears[gear][2] !== gears[gear + 1][6]) turn(gear + 1, -direction, gear);
  gears[gear] = gears[gear].slice(-direction) + gears[gear].slice(0, -direction);
}

for (const line of lines.slice(5)) {
  const [number, direction] = line.split(" ").map(Number);
  turn(number - 1, direction, null);
}
console.log(gears.reduce((score, gear, index) => score + (Number(gear[0]) << index), 0));
