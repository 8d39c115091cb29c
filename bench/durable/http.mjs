// The one client that calls both Quayside and Restate.
import http from 'node:http';

const agent = new http.Agent({ keepAlive: true, maxFreeSockets: 4096 });

// Gives call(method, path, body), which gives the reply's JSON. A Buffer is sent as it is.
export function client(port, moreHeaders = {}) {
  const headers = { 'content-type': 'application/json', ...moreHeaders };
  return (method, path, body) =>
    new Promise((resolve, reject) => {
      http
        .request({ host: '127.0.0.1', port, path, method, headers, agent }, (response) => {
          let text = '';
          response.setEncoding('utf8');
          response.on('data', (chunk) => (text += chunk));
          response.on('end', () =>
            response.statusCode < 300
              ? resolve(text && JSON.parse(text))
              : reject(new Error(`${method} ${path}: ${response.statusCode} ${text}`)),
          );
        })
        .on('error', reject)
        .end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });
}
