import { LSPErrorCodes, ResponseError, type CancellationToken } from 'vscode-languageserver';

export function throwIfCancelled(token: CancellationToken): void {
  if (token.isCancellationRequested) throw createCancellationError();
}

/** Returns the result of `promise`, or rejects with `RequestCancelled` as soon as `token` is cancelled. */
export async function raceCancellation<T>(promise: Promise<T>, token: CancellationToken): Promise<T> {
  const { promise: cancellation, reject } = Promise.withResolvers<never>();
  const subscription = token.onCancellationRequested(() => reject(createCancellationError()));
  try {
    return await Promise.race([promise, cancellation]);
  } finally {
    subscription.dispose();
  }
}

function createCancellationError(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
}
