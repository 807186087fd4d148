import { ErrorCodes, Message, ResponseError, type Connection, type ConnectionOptions } from 'vscode-languageserver';

/** Internal method to which a refused request is redirected, since a message strategy cannot respond by itself. */
const REFUSED_METHOD = 'xrep/refused';

export type ConnectionFactory = (options: ConnectionOptions) => Connection;

/** Returns a connection that refuses requests and drops notifications before `initialize` and after `shutdown`. */
export function createLifecycleConnection(createConnection: ConnectionFactory): Connection {
  let phase: 'uninitialized' | 'running' | 'shutDown' = 'uninitialized';
  const connection = createConnection({
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isRequest(message)) {
          const isAllowed = phase === (message.method === 'initialize' ? 'uninitialized' : 'running');
          if (!isAllowed)
            return next({ ...message, method: REFUSED_METHOD, params: { method: message.method } } as Message);
          phase = message.method === 'shutdown' ? 'shutDown' : 'running';
        } else if (Message.isNotification(message) && phase !== 'running' && message.method !== 'exit') return;
        return next(message);
      },
    },
  });
  connection.onRequest(REFUSED_METHOD, ({ method }: { method: string }) =>
    phase === 'uninitialized'
      ? new ResponseError(ErrorCodes.ServerNotInitialized, `Received ${method} before initialize.`)
      : new ResponseError(
          ErrorCodes.InvalidRequest,
          `Received ${method} after ${phase === 'running' ? 'initialize' : 'shutdown'}.`,
        ),
  );
  return connection;
}
