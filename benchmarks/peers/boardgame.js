// `node boardgame.js client|reducer MOVES` prints the seconds that so many toy moves take.
const UNITS = 12;

const game = {
  seed: 1,
  setup: () => ({ units: Array.from({ length: UNITS }, (_, y) => ({ hp: 1e6, x: 0, y })) }),
  moves: {
    strike({ G, random }, who, target) {
      G.units[target].hp -= random.D6();
      G.units[who].x += 1;
    },
  },
  disableUndo: true, // its undo stack is copied on each move
};

const pair = (move) => [move % UNITS, (move + 1) % UNITS];

const ways = {
  client(moves) {
    const { Client } = require("boardgame.io/client");
    const client = Client({ game, numPlayers: 1, debug: false });
    client.start();
    for (let move = 0; move < moves; move++) client.moves.strike(...pair(move));
    return client.getState();
  },
  reducer(moves) {
    const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
    const reduce = CreateGameReducer({ game });
    let state = InitializeGame({ game, numPlayers: 1 });
    for (let move = 0; move < moves; move++) {
      state = reduce(state, { type: "MAKE_MOVE", payload: { type: "strike", args: pair(move), playerID: "0" } });
    }
    return state;
  },
};

const play = ways[process.argv[2]];
const moves = Number(process.argv[3]);
play(2000);
const start = performance.now();
const { G } = play(moves);
const seconds = (performance.now() - start) / 1000;
if (G.units.reduce((steps, unit) => steps + unit.x, 0) !== moves) throw new Error("a move was refused");
console.log(seconds);
