// `node bcdice.js ROLLS EXPRESSION...` prints the seconds that so many rolls of each take.
const { DynamicLoader } = require("bcdice");

const [rolls, ...expressions] = process.argv.slice(2);

function roll(system, times) {
  for (let done = 0; done < times; done++) {
    for (const expression of expressions) {
      if (!system.eval(expression).text) throw new Error(expression);
    }
  }
}

new DynamicLoader().dynamicLoad("Cthulhu").then((system) => {
  roll(system, 300);
  const start = performance.now();
  roll(system, Number(rolls));
  console.log((performance.now() - start) / 1000);
});
