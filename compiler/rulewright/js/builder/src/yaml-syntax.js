// Text to the syntax trees of the `yaml` package, with the liberties that the compiler allows.
// Offsets in the trees are those of the text.
import { Composer, CST, Lexer, Parser, visit } from "yaml";
import { say } from "./messages.js";

/** A line that is blank or a comment, with a tab in its indentation. */
const STRAY_TABS = /^( *)\t[ \t]*(?=#|$)/gm;
/** Outside double quotes these are spaces, and those are refused. */
const UNICODE_BREAKS = /[\x85\u2028\u2029]/g;
const UNPRINTABLE = /[\x7f-\x9f\ufffe\uffff]/;
/** Lexemes that stand for no text. */
const MARKERS = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];
/** The compiler takes `]# why` for a comment. */
const UNSPACED_COMMENT = "Comments must be separated from other tokens by white space characters";

/**
 * Brackets and quotes show where a value ends, so the lines between them may have any indentation.
 * `indentNext` is the least that the lexer demands. It is private, and the version is pinned.
 * @returns {Pick<Lexer, "lex"> & {flowLevel: number}}
 */
function lenientLexer() {
  const lexer = /** @type {any} */ (new Lexer());
  const { parseQuotedScalar } = lexer;
  let [least, quoted] = [0, false];
  lexer.parseQuotedScalar = function* () {
    quoted = true;
    const state = yield* parseQuotedScalar.call(lexer);
    quoted = false;
    return state;
  };
  return Object.defineProperty(lexer, "indentNext", {
    get: () => (quoted || lexer.flowLevel > 0 ? 0 : least),
    set: (indent) => {
      least = indent;
    },
  });
}

/** @param {number} offset @param {string} message @returns {CST.ErrorToken} */
const error = (offset, message) => ({ type: "error", offset, source: "", message });

/** @param {string} text @returns {Generator<CST.Token>} */
function* tokensOf(text) {
  const [lexer, parser] = [lenientLexer(), new Parser()];
  const spaced = text.replace(UNICODE_BREAKS, " ");
  let previous = "";
  // The dash of `{a: -}` is text, so the lexer sees a letter there.
  for (const lexeme of lexer.lex(spaced.replace(/-(?=[,\]}])/g, "x"))) {
    const { offset } = parser;
    const plain = previous === CST.SCALAR;
    const quoted = !plain && lexeme.startsWith('"');
    previous = lexeme;
    if (!quoted && UNPRINTABLE.test(lexeme)) yield error(offset, say("builder.yaml_control"));
    if (plain && lexer.flowLevel > 0 && /^\?|:\?/.test(lexeme)) {
      yield error(offset, say("builder.yaml_question_mark"));
    }
    const written = (quoted ? text : spaced).slice(offset, offset + lexeme.length);
    yield* parser.next(MARKERS.includes(lexeme) ? lexeme : written);
  }
  yield* parser.end();
}

/** @param {string} text */
function compose(text) {
  const composer = new Composer({
    schema: "failsafe",
    resolveKnownTags: false,
    keepSourceTokens: true,
    uniqueKeys: false, // its check is quadratic
  });
  const documents = [...composer.compose(tokensOf(text), true, text.length)];
  for (const it of documents)
    it.errors = it.errors.filter(({ message }) => message !== UNSPACED_COMMENT);
  return documents;
}

/** Stray tabs become spaces, except where they are part of a block of text. @param {string} text */
function withoutStrayTabs(text) {
  const spaced = text.replace(STRAY_TABS, (blank) => " ".repeat(blank.length));
  if (spaced === text) return text;
  const indents = new Uint16Array(text.length);
  for (const document of compose(spaced)) {
    visit(document, {
      Scalar(_, { type, range }) {
        if (!range || !type?.startsWith("BLOCK")) return;
        const [start, end] = range;
        const indent = text.slice(start, end).match(/\n( +)\t*\S/)?.[1].length ?? 0;
        // The last line may be nothing but a tab, and lie past the end.
        indents.fill(indent, start, end + 1);
      },
    });
  }
  return text.replace(STRAY_TABS, (blank, spaces, offset) =>
    indents[offset] > 0 && spaces.length >= indents[offset] ? blank : " ".repeat(blank.length),
  );
}

/** Even of a faulty text: each document lists its errors. @param {string} text */
export const documentsOf = (text) => compose(withoutStrayTabs(text.replace(/\r(?!\n)/g, "\n")));
