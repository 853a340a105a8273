#!/usr/bin/env python3
"""Count how a tagger classes the words of some news, and print a table for src/label/grammar/words.

Usage: tools/word_classes.py en|vi NEWS.jsonl...

Rows have `title`, `body` and `lang`. English needs spaCy with en_core_web_sm.
Vietnamese needs pyvi.
"""

import json
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

Counts = dict[str, Counter[str]]

# How much of each file is read, so that no one kind of news decides the table.
ROWS = 6000
CHARACTERS = {"en": 700, "vi": 6000}
# A word is listed if this many texts have it.
MIN_TEXTS = {"en": 3, "vi": 3}
# This many of the most frequent nouns are marked as common.
COMMON = {"en": 700, "vi": 120}

WORD = re.compile(r"[^\W\d]([^\W\d]|\.(?=\w\.|$))+")
SPACY_CLASSES = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adjective"}
PYVI_CLASSES = {"N": "noun", "Np": "name", "Ny": "name", "V": "verb", "A": "adjective"}


def texts(language: str, paths: list[str]) -> Iterator[str]:
    for path in paths:
        with open(path, encoding="utf-8") as file:
            rows = [row for row in map(json.loads, file) if row["lang"] == language]
        for row in rows[:: len(rows) // ROWS + 1]:
            yield " ".join((row["body"] or row["title"])[: CHARACTERS[language]].split()[:-1])


def tag_english(news: Iterator[str]) -> Iterator[set[tuple[str, str]]]:
    import spacy

    tagger = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])
    for text in tagger.pipe(news):
        tagged = set()
        for token in text[1:]:
            word_class = SPACY_CLASSES.get(token.pos_, "other")
            if not token.is_lower:
                if not text[token.i - 1].text[-1].isalnum():
                    continue  # It may only begin a sentence.
                word_class = "adjective" if word_class == "adjective" else "name"
            tagged.add((token.lower_, word_class))
        yield tagged


def tag_vietnamese(news: Iterator[str]) -> Iterator[set[tuple[str, str]]]:
    from pyvi import ViPosTagger, ViTokenizer

    for text in news:
        words, tags = ViPosTagger.postagging(ViTokenizer.tokenize(text))
        pairs = zip(words, tags, strict=True)
        yield {
            (word.lower(), PYVI_CLASSES.get(tag, "other"))
            for word, tag in pairs
            if word[1:].islower()
        }


def count(language: str, paths: list[str]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for tagged in {"en": tag_english, "vi": tag_vietnamese}[language](texts(language, paths)):
        for word, word_class in tagged:
            counts[word][word_class] += 1
    return counts


def pool_english_verbs(counts: Counts) -> None:
    """Correct the counts of "arrest" and "arrests" by those of "arrested" and "arresting".

    Articles are in the past tense and headlines in the present, so the tagger sees too few verbs
    in -s. It also takes some plurals for verbs that have no other form.
    """
    for base in sorted(counts):
        root = re.sub("e$", "", base)
        forms = [stem + end for stem in (root, base + base[-1:]) for end in ("ed", "ing")]
        forms.append(re.sub("y$", "i", base) + "ed")
        inflected = sum(counts[form]["verb"] for form in set(forms) if form in counts)
        if base.endswith(("ed", "ing")) or re.search("[^s]s$", base):
            continue
        with_s = re.sub("(?<=[^aeiou])y$", "ie", base) + (
            "es" if re.search("(s|x|z|ch|sh)$", base) else "s"
        )
        uses = counts[base]
        if inflected > 1 and uses["verb"]:
            counts[with_s]["verb"] += (inflected + uses["verb"]) // 2
            counts[with_s]["noun"] += uses["noun"] // 8
        elif not inflected and uses["noun"] > uses["verb"] and with_s in counts:
            counts[with_s]["noun"] += counts[with_s].pop("verb", 0)


def count_capitals(news: Iterator[str]) -> Counts:
    """How words and pairs of words are written in the middle of a sentence."""
    cases: Counts = defaultdict(Counter)
    for text in news:
        seen = set()
        for clause in re.findall(r"[a-z]+(?: [A-Za-z]+)+", text):
            words = clause.split()[1:]
            for run in [*zip(words), *pairwise(words)]:
                is_capitalised = all(word[0].isupper() for word in run)
                seen.add(("_".join(run).lower(), "capital" if is_capitalised else "lower"))
        for run_text, case in seen:
            cases[run_text][case] += 1
    return cases


def class_of(uses: Counter[str]) -> str:
    """The class of a word in lower case, or `name` for one that is nearly always capitalised."""
    plain = uses.total() - uses["name"]
    if plain < 0.15 * uses.total():
        return "name"
    noun, verb = uses["noun"] / plain, uses["verb"] / plain
    if noun >= 0.1 and verb >= 0.15:
        return "noun-or-verb" if noun >= verb else "verb-or-noun"
    if noun >= 0.4:
        return "noun"
    return max(("verb", "adjective", "other"), key=lambda word_class: uses[word_class])


def table(language: str, counts: Counts, cases: Counts) -> str:
    def is_capitalised(run: str) -> bool:
        return cases[run]["capital"] > 4 * cases[run]["lower"]

    listed: dict[str, str] = {}
    nouns = 0
    for word in sorted(
        counts, key=lambda word: (-counts[word]["noun"] - counts[word]["name"], word)
    ):
        # The tagger makes more mistakes in words of three or more syllables.
        if counts[word].total() < MIN_TEXTS[language] * max(
            1, 2 * word.count("_") - 1
        ) or not WORD.fullmatch(word):
            continue
        word_class = class_of(counts[word])
        if language == "en" and re.search("..(ify|ifies|ize|izes)$", word) and counts[word]["verb"]:
            word_class = "verb"
        if language == "en" and is_capitalised(word):
            is_demonym = counts[word]["adjective"] > counts[word]["name"] / 2
            word_class = "demonym" if is_demonym else "name"
        nouns += "noun" in word_class
        if "noun" in word_class and nouns <= COMMON[language]:
            listed[word] = f"{word_class} common"
        elif word_class != "name":  # A capitalised word that is not listed is taken for a name.
            listed[word] = word_class
    for pair, uses in cases.items():
        has_plain_word = any("name" not in listed.get(word, "name") for word in pair.split("_"))
        is_name = uses["capital"] >= MIN_TEXTS[language] and is_capitalised(pair)
        # "House Tuesday" is no name.
        if "_" in pair and is_name and has_plain_word and not re.search("[a-z]day", pair):
            listed[pair] = "name"

    lines = ["# Written by tools/word_classes.py. Do not edit."]
    for heading in sorted(set(listed.values())):
        words = sorted(word for word in listed if listed[word] == heading)
        lines += [f"[{heading}]", *textwrap.wrap(" ".join(words), 100)]
    return "\n".join(lines)


def main(language: str, paths: list[str]) -> None:
    counts = count(language, paths)
    cases: Counts = defaultdict(Counter)
    if language == "en":
        pool_english_verbs(counts)
        cases = count_capitals(texts(language, paths))
    print(table(language, counts, cases))


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in CHARACTERS:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
