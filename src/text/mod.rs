//! From text to terms.
//!
//! An [`Analyzer`] takes a text through these stages:
//!
//! 1. Markup and entities go ([`plain_text`], [`plain_title`]), and Unicode is normalised.
//! 2. A [`Tokenizer`] finds the words.
//! 3. Each [`TokenFilter`] rewrites a word or marks it as a stop word.
//! 4. A [`Stemmer`] reduces it to its stem, whose hash is the [`TermId`](crate::TermId).
//!
//! Analysis reads nothing but its input, so it can run on any thread. What must be learned from the
//! stream is in [`Boilerplate`].
//!
//! ```
//! use newsclust::{TermId, text::Analyzer};
//!
//! let document = Analyzer::new().analyze("U.S. ports reopen", "<p>The port reopened.</p>", None)?;
//! let port = document.terms()[1];
//! assert_eq!((port.id, port.title_count, port.body_count), (TermId::of("port"), 1, 1));
//! assert_eq!(document.word(1), Some("ports"));
//! # Ok::<(), newsclust::text::TextError>(())
//! ```

mod analyzer;
pub(crate) mod boilerplate;
mod builder;
mod cache;
mod chars;
mod collect;
mod detect;
mod elision;
mod filter;
mod finder;
pub(crate) mod gist;
mod lexicon;
mod markup;
mod names;
mod normalize;
mod occurrences;
mod porter2;
pub(crate) mod runs;
pub(crate) mod sound;
mod stemmer;
mod stop_words;
pub(crate) mod title;
mod title_markup;
mod tokenizer;
mod vagueness;

pub use analyzer::{Analyzer, MAX_TEXT_BYTES, TextError, Word};
pub use boilerplate::{Boilerplate, Stripped};
pub use builder::AnalyzerBuilder;
pub use filter::{Fold, Token, TokenFilter};
pub use lexicon::MAX_WORD_BYTES;
pub use markup::plain_text;
pub use stemmer::{NoStemmer, Snowball, Stemmer};
pub use stop_words::StopWords;
pub use title_markup::plain_title;
pub use tokenizer::{StandardTokenizer, Tokenizer};
pub(crate) use vagueness::UNKNOWN_VAGUENESS;
