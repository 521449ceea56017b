import {
  createConnection,
  ErrorCodes,
  ExitNotification,
  LSPErrorCodes,
  type Message,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import manifest from "../../package.json" with { type: "json" };
import { capitalised } from "../engine/wording.ts";
import { BUG, describeBug, explain } from "./failure.ts";
import { Session } from "./session.ts";

/** Time to handle the messages that came just before the end of the input. */
const EXIT_DELAY_MS = 1000;

class Writer extends StreamMessageWriter {
  /** Messages go out in order, so once this has settled all are out. */
  lastWrite: Promise<void> = Promise.resolve();

  override write(message: Message): Promise<void> {
    this.lastWrite = super.write(message);
    return this.lastWrite;
  }
}

/** Serves one client on standard input and output, and ends the process when that client leaves. */
export function serveLanguage(): void {
  const writer = new Writer(process.stdout);
  // Given the bare streams, the library would exit at the end of the input, with `shutdown` still in its queue.
  const connection = createConnection(new StreamMessageReader(process.stdin), writer);
  let session: Session | undefined;
  let isShutDown = false;

  const served =
    <P, R>(handle: (session: Session, params: P) => R | Promise<R>) =>
    async (params: P): Promise<R> => {
      if (!session) throw new ResponseError(ErrorCodes.ServerNotInitialized, "Send initialize first.");
      if (isShutDown) throw new ResponseError(ErrorCodes.InvalidRequest, "The server has shut down. Send exit.");
      try {
        return await handle(session, params);
      } catch (error) {
        if (error instanceof ResponseError) throw error;
        const reason = explain(error);
        if (reason !== undefined) throw new ResponseError(LSPErrorCodes.RequestFailed, capitalised(reason));
        connection.console.error(describeBug(error));
        throw new ResponseError(ErrorCodes.InternalError, capitalised(BUG));
      }
    };

  connection.onInitialize((params) => {
    if (session) throw new ResponseError(ErrorCodes.InvalidRequest, "The server is already initialized.");
    session = new Session(connection, { ...params, capabilities: params.capabilities ?? {} });
    return { capabilities: session.capabilities, serverInfo: { name: manifest.name, version: manifest.version } };
  });
  connection.onCodeAction(served((current, params) => current.codeActions(params)));
  connection.onCodeActionResolve(served((current, action) => current.resolveCodeAction(action)));
  connection.onExecuteCommand(served((current, params) => current.executeCommand(params)));
  connection.onDocumentFormatting(served((current, params) => current.format(params)));
  connection.onDocumentSymbol(served((current, params) => current.symbols(params)));
  connection.onDefinition(served((current, params) => current.definition(params)));
  connection.onPrepareRename(served((current, params) => current.prepareRename(params)));
  connection.onRenameRequest(served((current, params) => current.rename(params)));
  connection.onShutdown(
    served((current) => {
      current.end();
      isShutDown = true;
      process.exitCode = 0;
    }),
  );
  // In place of the library's own, which does not wait for the replies to be written.
  connection.onNotification(ExitNotification.type, () => writer.lastWrite.finally(() => process.exit()));

  // The protocol's code for any end that no `shutdown` announced.
  process.exitCode = 1;
  process.stdin.on("close", () => setTimeout(() => process.exit(), EXIT_DELAY_MS).unref());
  connection.listen();
}
