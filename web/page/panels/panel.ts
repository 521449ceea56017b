import type { EngineResult, ViewRequest } from "../../workers/protocol.ts";
import type { Place } from "../editor.ts";

export interface Panel {
  /** What it needs from the engine, as its controls stand. */
  request(): ViewRequest;
  show(result: EngineResult): void;
}

/** What a panel may ask of the page. */
export interface PanelHost {
  refresh(): void;
  /** Acts now, or as soon as the engine has caught up with the text and the controls. */
  withCurrent(act: (result: EngineResult) => void): void;
  jumpTo(place: Place): void;
  fileName(): string | undefined;
}
