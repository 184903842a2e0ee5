// Runs in the place of the builder, to hand its characters to a roller: see `kept.js`.
import { kept, onStoredChange } from "./kept.js";

// A page on disk has no origin to name, and only such a page can frame another.
const deliver = () => parent.postMessage(kept(), "*");

onStoredChange(deliver);
deliver();
