import { ShowMessageNotification, type Connection, type MessageType } from 'vscode-languageserver';

/** Sends a notification. `connection.window` would send a request, which blocks the user in some editors. */
export function showMessage(connection: Connection, type: MessageType, message: string): void {
  void connection.sendNotification(ShowMessageNotification.type, { type, message });
}
