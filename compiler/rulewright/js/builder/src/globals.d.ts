import type * as Runtime from "rulewright-runtime";
import type { Catalogue } from "rulewright-runtime/messages/messages.js";

declare global {
  /** By id. Each book's app/bundle.js adds its own. */
  var bundleTexts: Record<string, string>;
  /** Set by books.js, which stands beside the books' folders. */
  var siteBooks: import("./shelf.js").Listed[] | undefined;
  /** Set by app/rules.js. From this book's folder to that of all the books. */
  var libraryRoot: string;
  var builderMessages: Catalogue["builder"];
  var sheetMessages: Catalogue["sheet"];
  /** Set by app/builder.js. */
  var printedSheet: { style: string; mostBoxes: number };
  var moduleSources: Record<string, string>;
  var esmsInitOptions: object;

  interface JSON {
    rawJSON?(text: string): unknown;
  }

  /** A mapping of a sheet, as it was typed: it may hold anything. */
  type Mapping = Record<string, unknown>;
  type Child = Node | string | false | null | undefined | Child[];

  type Budget = Runtime.Budget;
  type Entry = Runtime.Entry;
  type Exact = Runtime.Exact;
  type Field = Runtime.Field;
  type Kind = Runtime.Kind;
  type Limit = Runtime.Limit;
  type Named = Runtime.Named;
  type OwnedPick = Runtime.OwnedPick;
  type Problem = Runtime.Problem;
  type Question = Runtime.Question;
  type Section = Runtime.Section;
  type Stage = Runtime.Stage;
  type Type = Runtime.Type;
  type Verdict = Runtime.Verdict;

  /** What a change would cost, and the errors that it would add. */
  interface Quote {
    cost: Partial<Record<string, Exact>>;
    problems: Problem[];
  }
}
