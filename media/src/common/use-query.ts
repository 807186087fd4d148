import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Requests } from '../../../server/src/protocol/index.ts';
import type { PageQueryMethod } from '../../../server/src/protocol/webview-messages.ts';
import { sendRequest, subscribeToPanel } from './host.ts';

/** Every query is sent again when this value changes. */
export const ModelVersion = createContext(0);

let lastQueryId = 0;

interface QueryResult<Result> {
  /** The result for the current parameters, possibly from the previous model. Undefined until it arrives. */
  result: Result | null | undefined;
  /** The last result for any parameters. */
  lastResult: Result | null | undefined;
}

/** Sends `method` to the server unless `params` is undefined, and cancels the request when it is superseded. */
export function useQuery<Method extends PageQueryMethod>(
  method: Method,
  params: Requests[Method]['params'] | undefined,
): QueryResult<Requests[Method]['result']> {
  const modelVersion = useContext(ModelVersion);
  const paramsKey = JSON.stringify(params);
  const [response, setResponse] = useState<{ paramsKey: string; result: Requests[Method]['result'] }>();
  useEffect(() => {
    if (!params) return setResponse(undefined);
    const id = ++lastQueryId;
    const unsubscribe = subscribeToPanel((message) => {
      if (message.type === 'queryResult' && message.id === id)
        setResponse({ paramsKey, result: message.result as Requests[Method]['result'] });
    });
    sendRequest({ type: 'query', id, method, params });
    return () => {
      unsubscribe();
      sendRequest({ type: 'cancelQuery', id });
    };
  }, [method, paramsKey, modelVersion]);
  return { result: response?.paramsKey === paramsKey ? response?.result : undefined, lastResult: response?.result };
}
