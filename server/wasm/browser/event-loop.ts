import type { Connection, Instance, Session } from "../module";
import type { FileEvent, Mirror } from "./mirror";
import { pathOf } from "./protocol";

interface WorkspaceEdit {
  documentChanges?: { textDocument?: { uri: string; version: number | null } }[];
}

/** A result is an edit, or holds one, or is a list of things that do. */
type EditHolder = (WorkspaceEdit & { edit?: WorkspaceEdit | null }) | null;

interface Message {
  id?: number | string;
  method?: string;
  params?: { uri?: string; changes?: { uri: string; type: number }[] };
  result?: EditHolder | EditHolder[];
}

/** Each of these replaces the one before it with the same `uri`. */
const stateMethods = ["textDocument/publishDiagnostics", "opengdd/status", "opengdd/dataChanged"];
/** Of LSP's `FileChangeType`. The others are a creation and a deletion. */
const contentChanged = 2;
const messageTypes = { error: 1, warning: 2 };

function framed(message: unknown): Uint8Array[] {
  const encoder = new TextEncoder();
  const body = encoder.encode(JSON.stringify(message));
  return [encoder.encode(`Content-Length: ${body.length}\r\n\r\n`), body];
}

function unframed(bytes: Uint8Array): Message {
  const text = new TextDecoder().decode(bytes);
  return JSON.parse(text.slice(text.indexOf("{"))) as Message;
}

function isRequest({ id, method }: Message): boolean {
  return id !== undefined && method !== undefined;
}

/** The same for two messages of which the later replaces the earlier. */
function subjectOf(message: Message): unknown {
  if (message.method === undefined) return JSON.stringify(message.id ?? null);
  return stateMethods.includes(message.method) ? JSON.stringify([message.method, message.params?.uri]) : message;
}

/** The paths of the files that an answer edits as the mirror has them, and not as the editor has. */
function closedFilesEditedBy({ result }: Message): string[] {
  const changes = [result].flat().flatMap((holder) => (holder?.edit ?? holder)?.documentChanges ?? []);
  const uris = changes.flatMap(({ textDocument }) => (textDocument?.version === null ? [textDocument.uri] : []));
  return [...new Set(uris)].map(pathOf);
}

/** Gives the session its turns. A turn lasts until the mirror holds all that was asked for, and only then is heard. */
export class EventLoop {
  private readonly session: Session;
  private readonly messages: Message[] = [];
  private readonly events: FileEvent[] = [];
  private input: Uint8Array[] = [];
  /** By what each is about, so that a state which rested on a gap is replaced before anyone sees it. */
  private readonly output = new Map<unknown, Message>();
  private wake: () => void = () => undefined;

  constructor(
    instance: Instance,
    private readonly mirror: Mirror,
    private readonly port: MessagePort,
  ) {
    const connection: Connection = {
      receive: () => this.input.shift(),
      send: (bytes) => {
        const message = unframed(bytes);
        // It also takes the last place, so that word of a change follows the status that it is about.
        this.output.delete(subjectOf(message));
        this.output.set(subjectOf(message), message);
      },
      log: (level, message) => {
        if (level !== "error" && level !== "warning") return;
        port.postMessage({
          jsonrpc: "2.0",
          method: "window/logMessage",
          params: { type: messageTypes[level], message },
        });
      },
    };
    this.session = new instance.Session(connection, mirror);
    port.onmessage = ({ data }) => {
      this.receive(data as Message);
      this.wake();
    };
  }

  /**
   * Until the session ends. A message follows the events that came before it, but waits for no later ones, so that files
   * which never rest hold up no answer.
   */
  async run(): Promise<void> {
    while (this.session.exitCode() === undefined) {
      const hasMessage = this.messages.length > 0;
      if (this.events.length > 0) {
        this.mirror.doubt(this.events.splice(0));
        await this.finishTurn();
        if (!hasMessage) continue;
      }
      await this.takeTurn();
      await this.finishTurn();
    }
  }

  /** The session hears of a changed file from the mirror, once that has fetched it. */
  private receive(message: Message): void {
    if (message.method !== "workspace/didChangeWatchedFiles") this.messages.push(message);
    else
      for (const { uri, type } of message.params?.changes ?? [])
        this.events.push({ path: pathOf(uri), isReplaced: type !== contentChanged });
  }

  private async takeTurn(): Promise<void> {
    const [message] = this.messages;
    if (message) {
      await this.handle(message);
    } else if (this.session.hasPostponedWork()) {
      this.session.workASlice();
      await new Promise((resolve) => setTimeout(resolve));
    } else {
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  private async finishTurn(): Promise<void> {
    while (this.mirror.hasMissed) {
      this.session.diskChanged(await this.mirror.fetchMissed());
      this.session.poll();
    }
    for (const message of this.output.values()) this.port.postMessage(message);
    this.output.clear();
  }

  /** One at a time, so that a request finds the files that the messages before it called for. */
  private async handle(message: Message): Promise<void> {
    this.input = framed(message);
    this.session.handleInput();
    const subject = subjectOf({ id: message.id });
    const answer = isRequest(message) ? this.output.get(subject) : undefined;
    // Not every workspace reports its changes, and an edit for an older text would land in the wrong place.
    if (answer) await this.mirror.verify(closedFilesEditedBy(answer));
    // A request that met a gap stays first in line, and this answer is dropped.
    const mustRepeat = this.mirror.hasMissed && isRequest(message) && message.method !== "initialize";
    if (mustRepeat) this.output.delete(subject);
    else this.messages.shift();
  }
}
