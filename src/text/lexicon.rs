//! Runs the stages over a text, once for each spelling that the cache lacks.

use std::ops::Range;
use std::sync::Arc;

use super::cache::{Cache, Key, Lexeme};
use super::names::{is_english_name, tells_names_by_case};
use super::runs::{Places, Runs, top_bits};
use super::stop_words::is_acronym;
use super::vagueness::vagueness;
use super::{AnalyzerBuilder, Snowball, Stemmer, Token, tokenizer};
use crate::{Language, TermId};

/// The longest word, in bytes of UTF-8. A longer one is skipped, as punctuation is.
pub const MAX_WORD_BYTES: usize = 128;

/// Words are looked up this many at a time, so that the waits for memory overlap.
pub(super) const BATCH: usize = Runs::AT_ONCE;

/// Receives the words of a text in order.
pub(super) trait Reader {
    /// Takes up to [`BATCH`] words, and must read them all.
    fn read<'a>(&mut self, words: impl Iterator<Item = (Range<usize>, &'a Lexeme)>);

    /// How many more words it wants for certain. At 0, the rest of the text may be left unread.
    fn wanted(&self) -> usize {
        usize::MAX
    }
}

/// Runs of letters and digits, on their way through the cache.
struct Batch {
    places: Places,
    keys: [Key; BATCH],
    hashes: [u32; BATCH],
    lexemes: [Lexeme; BATCH],
}

impl Batch {
    /// Takes the next runs, and says how many there were.
    #[inline(never)]
    fn fill(&mut self, text: &[u8], runs: &mut Runs<'_>, wanted: usize, cache: &Cache) -> usize {
        let count = runs.fill(&mut self.places, wanted).min(BATCH);
        for at in 0..count {
            self.keys[at] = Key::new(text, self.places.get(at));
            self.hashes[at] = self.keys[at].hash();
            cache.prefetch(self.hashes[at]);
        }
        count
    }

    /// Looks up the first runs. Returns a bit for each that the cache alone cannot answer for.
    #[inline(never)]
    fn look_up(&mut self, text: &str, count: usize, cache: &Cache, language: Language) -> u128 {
        let mut is_unknown = [0_u8; BATCH];
        for (at, is_unknown) in is_unknown.iter_mut().enumerate().take(count) {
            let (lexeme, is_found) = cache.peek(self.keys[at], self.hashes[at], language);
            let is_known = is_found
                & !lexeme.has(Lexeme::MAY_BE_ACRONYM)
                & is_before_space(text, self.places.get(at).end);
            (self.lexemes[at], *is_unknown) = (*lexeme, u8::from(is_known).wrapping_sub(1));
        }
        top_bits(&is_unknown)
    }
}

pub(super) struct Lexicon {
    pub(super) settings: Arc<AnalyzerBuilder>,
    cache: Cache,
    batch: Box<Batch>,
    buffer: String,
    /// Whether a term is its Snowball stem already, which saves stemming twice.
    has_snowball: bool,
}

impl Lexicon {
    pub(super) fn new(settings: Arc<AnalyzerBuilder>) -> Self {
        let batch = Batch {
            places: Places::default(),
            keys: [Key::NONE; BATCH],
            hashes: [0; BATCH],
            lexemes: [Lexeme::default(); BATCH],
        };
        Self {
            cache: Cache::new(settings.cache_capacity),
            batch: Box::new(batch),
            buffer: String::new(),
            has_snowball: settings.stemmer.name() == Snowball.name(),
            settings,
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.cache.memory_bytes() + size_of::<Batch>() + self.buffer.capacity()
    }

    /// Gives the reader each word of a clean text.
    pub(super) fn read(&mut self, text: &str, language: Language, reader: &mut impl Reader) {
        match self.settings.tokenizer.clone() {
            Some(tokenizer) => tokenizer.tokenize(text, language, &mut |word| {
                self.read_word(text, word, language, reader);
            }),
            None => self.read_standard(text, language, reader),
        }
    }

    /// Most words stand between spaces with at most a punctuation mark, and have been seen before.
    /// The cache holds only whole words, so finding such a run there saves tokenising it.
    fn read_standard(&mut self, text: &str, language: Language, reader: &mut impl Reader) {
        let (mut runs, mut done) = (Runs::new(text), 0);
        while reader.wanted() > 0 && !runs.is_at_end() {
            let count = self.batch.fill(text.as_bytes(), &mut runs, reader.wanted(), &self.cache);
            let unknown = self.batch.look_up(text, count, &self.cache, language);
            let mut at = 0;
            while at < count {
                if self.batch.places.get(at).start >= done {
                    let end = count.min(at + (unknown >> at).trailing_zeros() as usize);
                    self.read_known(at..end, reader);
                    if end < count {
                        done = self.read_chunk(text, self.batch.places.get(end), language, reader);
                    }
                    at = end;
                }
                at += 1;
            }
        }
    }

    #[inline(never)]
    fn read_known(&self, runs: Range<usize>, reader: &mut impl Reader) {
        let batch = &*self.batch;
        let runs = runs.start..runs.end.min(BATCH);
        reader.read(runs.map(|at| (batch.places.get(at), &batch.lexemes[at])));
    }

    /// Reads from the start of a run up to the next space, and says how far that took it.
    #[inline(never)]
    fn read_chunk(
        &mut self,
        text: &str,
        run: Range<usize>,
        language: Language,
        reader: &mut impl Reader,
    ) -> usize {
        let (bytes, Range { start, end }) = (text.as_bytes(), run);
        let is_cached = || self.cache.get(Key::new(bytes, start..end), language).is_some();
        if is_before_space(text, end)
            && (bytes[start..end].iter().all(u8::is_ascii_alphanumeric) || is_cached())
        {
            self.read_word(text, start..end, language, reader);
            return end;
        }
        let end = (end..bytes.len()).find(|&at| bytes[at] <= b' ').unwrap_or(bytes.len());
        tokenizer::split(&text[start..end], language, |word| {
            self.read_word(text, start + word.start..start + word.end, language, reader);
        });
        end
    }

    fn read_word(
        &mut self,
        text: &str,
        word: Range<usize>,
        language: Language,
        reader: &mut impl Reader,
    ) {
        let Some(surface) = text.get(word.clone()) else { return };
        if reader.wanted() == 0 || !(1..=MAX_WORD_BYTES).contains(&surface.len()) {
            return;
        }
        let key = Key::new(text.as_bytes(), word.clone());
        let mut lexeme = self.cache.get(key, language).copied().unwrap_or_else(|| {
            let lexeme = self.run_stages(surface, language);
            self.cache.insert(key, language, lexeme);
            lexeme
        });
        if lexeme.has(Lexeme::MAY_BE_ACRONYM) && !is_acronym(text, word.start, word.end) {
            lexeme.traits |= Lexeme::IS_STOP;
        }
        reader.read(std::iter::once((word, &lexeme)));
    }

    #[inline(never)]
    fn run_stages(&mut self, surface: &str, language: Language) -> Lexeme {
        surface.clone_into(&mut self.buffer);
        let text = &mut self.buffer;
        let mut token = Token { surface, language, text, is_stop: false, may_be_acronym: false };
        self.settings.filters.iter().for_each(|filter| filter.apply(&mut token));
        let word = token.text.as_str();
        let is_stop = token.is_stop || word.is_empty();
        let is_number = word.starts_with(char::is_numeric);
        let term = |stemmer: &dyn Stemmer| {
            let stem = (!is_stop && !is_number).then(|| stemmer.stem(word, language));
            TermId::of(stem.as_deref().filter(|stem| !stem.is_empty()).unwrap_or(word))
        };
        let id = term(&*self.settings.stemmer);
        // The lists of common words hold Snowball's stems, whichever stemmer makes the terms.
        let listed_as = if self.has_snowball { id } else { term(&Snowball) };
        let may_be_name = if tells_names_by_case(language) {
            surface.starts_with(char::is_uppercase)
        } else {
            !is_number && is_english_name(word, listed_as)
        };
        Lexeme {
            id,
            vagueness: vagueness(listed_as, if is_number { Language::ENGLISH } else { language }),
            traits: (u8::from(is_stop) * Lexeme::IS_STOP)
                | (u8::from(is_number) * Lexeme::IS_NUMBER)
                | (u8::from(may_be_name) * Lexeme::MAY_BE_NAME)
                | (u8::from(token.may_be_acronym && !is_stop) * Lexeme::MAY_BE_ACRONYM),
        }
    }
}

/// Whether at most one byte comes between this place and a space, or the end.
#[inline(always)]
fn is_before_space(text: &str, at: usize) -> bool {
    text.as_bytes().get(at..at + 2).is_none_or(|next| next[0].min(next[1]) <= b' ')
}
