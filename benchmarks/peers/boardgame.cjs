// boardgame.io with a trivial four-player game of about 25 KB, and the same load as Station Master is given.
//   node boardgame.cjs serve PORT [FOLDER]      node boardgame.cjs load PORT TABLES SECONDS MOVES_A_SECOND
const [job, port, ...rest] = process.argv.slice(2);
const SEATS = ["0", "1", "2", "3"];

async function serve(folder) {
  const { Server, FlatFile } = require("boardgame.io/server");
  const game = {
    name: "bench",
    setup: () => ({
      squares: Array.from({ length: 450 }, (_, n) => ({ at: [n % 30, n >> 4], card: "turnoutRight", cars: [n, n] })),
      hands: Object.fromEntries(SEATS.map((seat) => [seat, [1, 2, 3]])),
    }),
    moves: { bump: ({ G }, n) => void (G.squares[n % 450].cars[0] += 1) },
    turn: { maxMoves: 1 },
    playerView: ({ G, playerID }) => ({ ...G, hands: { [playerID]: G.hands[playerID] } }),
  };
  const db = folder && new FlatFile({ dir: folder });
  if (db) db.connect = () => db.games.init({ dir: folder, writeQueue: false });
  const server = Server({ games: [game], origins: [], db });
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
  await server.run(Number(port));
  console.log("ready");
}

async function load(tables, seconds, rate) {
  const { io } = require("socket.io-client");
  const once = (socket, event) => new Promise((resolve) => socket.once(event, resolve));
  const matches = [];
  for (let n = 0; n < tables; n++) {
    const match = { id: `${process.pid}-${n}`, sockets: [] };
    for (const seat of SEATS) {
      const socket = io(`ws://127.0.0.1:${port}/bench`, { transports: ["websocket"], forceNew: true });
      await once(socket.emit("sync", match.id, seat, undefined, SEATS.length), "sync");
      match.sockets.push(socket);
    }
    matches.push(match);
  }
  const waits = [];
  const began = performance.now();
  await Promise.all(matches.map(async ({ id, sockets }, n) => {
    for (let move = 0; ; move++) {
      const due = rate ? began + (1000 * (n + move * tables)) / rate : performance.now();
      if (due > began + seconds * 1000) return;
      if (rate) await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      const [sent, seat] = [performance.now(), SEATS[move % SEATS.length]];
      const shown = Promise.all(sockets.map((socket) => once(socket, "update")));
      sockets[seat].emit("update", { type: "MAKE_MOVE", payload: { type: "bump", args: [move], playerID: seat } }, move, id, seat);
      await shown;
      waits.push(performance.now() - sent);
    }
  }));
  console.log(JSON.stringify({ waits, seconds: (performance.now() - began) / 1000 }));
  for (const socket of matches.flatMap((match) => match.sockets)) socket.close();
}

if (job === "serve") serve(...rest);
else load(...rest.map(Number));
