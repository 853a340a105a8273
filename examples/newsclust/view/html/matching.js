"use strict";

// How well a text matches what the reader typed.

// The grades of a match, best first.
const [PHRASE, WHOLE_WORDS, WORD_STARTS, NO_MATCH] = [0, 1, 2, 3];

// Letters that Unicode does not take apart into a plain letter and a mark.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
// Accents, the vowel marks of Hebrew and Arabic, and characters that are not seen.
const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u00ad\u200b-\u200d]/g;
// Scripts in which a word may start anywhere.
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{scx=${script}}`)
  .join("");
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
// Arabic and Hebrew write "and", "in", "the" and the like as the first letters of the next word.
const JOINED_PARTICLES = "(?:[وف]?[بكل]?(?:ال|ل)?|[ובכלמשה]{1,3})";

// Ignores case, accents, hyphens, the shape of apostrophes and the stops in "U.S.".
function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(NOT_PLAIN, (letter) => PLAIN[letter])
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[-‐–—\u05be]/g, " ")
    .replace(/\b[a-z](?:\.[a-z])+\b\.?/g, (initials) => initials.replaceAll(".", ""))
    .normalize("NFC");
}

// Finds the words at the start of a word of the text, and with `isWhole`, only as whole words.
function pattern(words, isWhole) {
  const letters = Array.from(words.join(""));
  const [start, end] = [letters[0], letters.at(-1)].map((letter) => !IS_UNSPACED.test(letter));
  const body = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join(" +");
  const before = `(?<!${SPACED_LETTER})${isWhole ? "" : JOINED_PARTICLES}`;
  return new RegExp((start ? before : "") + body + (end && isWhole ? `(?!${SPACED_LETTER})` : ""), "u");
}

// Returns a function that grades a folded `{ text, sources }`, or null if nothing was typed.
function grader(typed) {
  const sources = [];
  const rest = typed.replace(/(?:^|\s)source:\s*(\S*)/gi, (_, source) => {
    sources.push(fold(source));
    return " ";
  });
  const unpunctuated = (word) => word.replace(/^\p{P}+|\p{P}+$/gu, "");
  const words = fold(rest).split(/\s+/).map(unpunctuated).filter(Boolean);
  if (words.length === 0 && !sources.some(Boolean)) return null;

  const patterns = [];
  patterns[PHRASE] = words.length > 0 ? [pattern(words, true)] : [];
  patterns[WHOLE_WORDS] = words.map((word) => pattern([word], true));
  patterns[WORD_STARTS] = words.map((word) => pattern([word], false));
  return (searched) => {
    // Looking for the bare letters is much quicker, and rules most texts out.
    const has = (text, parts) => parts.every((part) => text.includes(part));
    if (!has(searched.text, words) || !has(searched.sources, sources)) return NO_MATCH;
    const grade = patterns.findIndex((all) => all.every((one) => one.test(searched.text)));
    return grade < 0 ? NO_MATCH : grade;
  };
}

