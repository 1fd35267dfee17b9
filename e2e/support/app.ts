/** It lists the modules of its commit, echoes what it is sent, and greets a WebSocket. */
const SERVER = `
const fs = require('node:fs');
const server = require('node:http').createServer(async (request, response) => {
  const { url, headers } = request;
  if (url === '/echo') return request.pipe(response);
  if (url === '/headers') return response.end(JSON.stringify(headers));
  if (url === '/away') return response.writeHead(302, { location: 'http://' + headers.host + '/there' }).end();
  response.setHeader('content-type', 'text/html');
  response.end('<h1>' + fs.readFileSync('generated', 'utf8') + ': ' + fs.readdirSync('src').join(' ') + '</h1>');
});
server.on('upgrade', ({ headers }, socket) => {
  const key = headers['sec-websocket-key'] + '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
  const accept = require('node:crypto').hash('sha1', key, 'base64');
  const lines = ['HTTP/1.1 101 OK', 'upgrade: websocket', 'connection: upgrade', 'sec-websocket-accept: ' + accept];
  socket.on('error', () => undefined).write(lines.join('\\r\\n') + '\\r\\n\\r\\n\\x81\\x05hello', 'latin1');
});
server.listen(process.env.PORT, '127.0.0.1');
`;

/** The options of a world whose project has a seeded preview. */
export const WITH_APP = {
  files: { 'app.js': SERVER },
  config: {
    preview: 'node app.js',
    preview_seed: 'printf Seeded > generated',
    gates: { plan: false },
  },
};
