//! Fast paths against plain ones, on arbitrary text.

use std::cell::RefCell;

use newsclust::text::{Analyzer, Boilerplate, Snowball, StandardTokenizer, Stemmer, Tokenizer};
use newsclust::{Document, Language, SourceId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

/// Pieces that meet the tokenizer's and the cleaner's special cases when they are strung together.
const PIECES: &str = " ¦ ¦ ¦\n¦.¦,¦-¦ - ¦ | ¦'¦’¦&¦@¦/¦://¦www.¦.com¦U¦S¦l¦qu¦a¦s¦7¦000¦WHO¦the¦Port¦ports¦\
    internationalisation¦é¦\u{301}¦\u{AD}¦\u{A0}¦ß¦İ¦ς¦ετε¦выборы¦ами¦ों¦ड़¦ها¦ները¦ער¦ów¦东¦京¦の¦カ¦서¦\u{1161}¦น้¦ำ¦ก¦٣¦\0¦\
    <¦>¦<p>¦</p>¦<nav>¦</nav>¦<script>¦<!--¦&amp;¦&#¦;¦Subscribe now. ";

const SUFFIXES: &str = ",,,,s,s,es,sses,ies,ied,us,ed,eed,eedly,edly,ing,ingly,y,ly,e,l,ll,at,bl,iz,tt,ation,\
    tion,ion,al,ency,ancy,ably,bly,ently,ally,ously,fully,lessly,logy,ogy,izer,ization,ator,alism,\
    ality,ivity,bility,icity,ity,ful,ness,ous,ive,ative,alize,ize,icate,ate,ical,ic,ance,ence,er,\
    able,ible,ant,ent,ment,ement,ism";
const IRREGULAR: &str = "skis skies sky dying lying tying idly gently ugly early only singly news howe \
    atlas cosmos bias andes inning outing canning herring earring proceed exceed succeed";

fn text() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(String::from);
    let piece = prop_oneof![12 => piece, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

fn language() -> impl Strategy<Value = Option<Language>> {
    let tags = "? en en ar da de el es fi fr hu it nl no pt ro ru sv ta tr zh vi \
        az ca cs eo et eu fa ga hi hy id lt ne pl sl sr st uk yi"
        .split(' ');
    prop::sample::select(tags.map(Language::from_tag).collect::<Vec<_>>())
}

thread_local! {
    /// Shared between cases, so that its cache holds words from other texts.
    static WARM: RefCell<Analyzer> = RefCell::default();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fast_path_and_the_cache_change_nothing(title in text(), body in text(), language in language()) {
        let mut plain = Analyzer::builder().tokenizer(StandardTokenizer).cache_capacity(0).build();
        let expected = plain.analyze(&title, &body, language)?;
        prop_assert_eq!(WARM.with_borrow_mut(|fast| fast.analyze(&title, &body, language))?, expected);
    }

    #[test]
    fn batches_and_a_cache_that_grows_and_is_emptied_change_nothing(
        parts in prop::collection::vec(prop_oneof![1 => text(), 20 => "[a-c7]{1,3}([.,'][a7])?[ ,.]? "], 0..400),
        most in prop_oneof![0..300_usize, Just(usize::MAX)],
        capacity in 0..500_usize,
        language in language(),
    ) {
        let (body, settings) = (parts.concat(), Analyzer::builder().max_body_terms(most));
        let mut plain = settings.clone().tokenizer(StandardTokenizer).cache_capacity(0).build();
        let mut fast = settings.cache_capacity(capacity).build();
        let expected = plain.analyze("", &body, language)?;
        prop_assert_eq!(&fast.analyze("", &body, language)?, &expected);
        prop_assert_eq!(&fast.analyze("", &body, language)?, &expected);
    }

    #[test]
    fn the_english_stemmer_s_fast_path_changes_no_stem(
        root in "([a-z]{0,2}|[Y'é]|gener|commun|arsen|(anti){6})[aeiounrtgdbcslwyz]{0,4}",
        first in prop::sample::select(SUFFIXES.split(',').collect::<Vec<_>>()),
    ) {
        let porter2 = rust_stemmers::Stemmer::create(rust_stemmers::Algorithm::English);
        let words = SUFFIXES.split(',').flat_map(|last| [format!("{root}{last}"), format!("{root}{first}{last}")]);
        for word in words.chain(IRREGULAR.split(' ').map(|word| format!("{word}{first}"))) {
            prop_assert_eq!(Snowball.stem(&word, Language::ENGLISH), porter2.stem(&word));
        }
    }

    #[test]
    fn a_word_alone_is_one_word(text in text()) {
        let split = |text: &str| {
            let mut words = Vec::new();
            StandardTokenizer.tokenize(text, Language::ENGLISH, &mut |at| words.push(text[at].to_owned()));
            words
        };
        for word in split(&text) {
            prop_assert_eq!(split(&word), [word]);
        }
    }

    #[test]
    fn normalising_in_pieces_is_normalising_the_whole(text in text()) {
        let text = text.replace(['<', '&'], "");
let whole = crate::analyze(&text.nfkc().collect::<String>(), "en");
prop_assert_eq!(&crate::analyze(&text.nfd().collect::<String>(), "en"), &whole);
prop_assert_eq!(crate::analyze(&text, "en"), whole);
    }

    #[test]
    fn a_document_counts_the_words_that_are_not_stop_words(text in text(), language in language()) {
        let mut analyzer = Analyzer::paper();
        let mut words = Vec::new();
        analyzer.words(&text, language, |word| words.extend((!word.is_stop).then_some(word.term)))?;
        let document = analyzer.analyze("", &text, language)?;
        let counted = document.terms().iter().flat_map(|term| vec![term.id; term.body_count.into()]);
        let mut counted: Vec<_> = counted.collect();
        counted.sort();
        words.sort();
        prop_assert_eq!(counted, words);
    }

    #[test]
    fn a_query_and_a_restored_learner_strip_as_the_stream_does(
        texts in prop::collection::vec(text(), 4),
        articles in prop::collection::vec((0..4_usize, 0..4_usize, 0..4_usize, "[ab]"), 8),
    ) {
        let mut boilerplate = Boilerplate::new();
        for (title, body, footer, source) in articles {
            let body = format!("{} {}", texts[body], texts[footer]);
            let document = WARM.with_borrow_mut(|analyzer| analyzer.analyze(&texts[title], &body, None))?;
            let mut document = document.source(SourceId::of(&source));
            let restored: Boilerplate = postcard::from_bytes(&postcard::to_allocvec(&boilerplate)?)?;
            let mut query = document.clone();
            prop_assert_eq!(restored.strip_known(&mut query), boilerplate.strip(&mut document));
            prop_assert!(document.terms().iter().all(|term| term.title_count + term.body_count > 0));
            prop_assert_eq!(query, document);
        }
    }

    #[test]
    fn damaged_bytes_never_cause_a_panic(at: prop::sample::Index, byte: u8) {
        let article = |title| Analyzer::new().analyze(title, "Dam holds. Tide staff wrote this page.", None);
        let mut state = (Boilerplate::new(), article("Ferry sinks - Tide")?);
        state.0.strip(&mut article("Mayor resigns - Tide")?);
        let mut bytes = postcard::to_allocvec(&state)?;
        *at.get_mut(&mut bytes) = byte;
        if let Ok((mut boilerplate, mut document)) = postcard::from_bytes::<(Boilerplate, Document)>(&bytes) {
            let before = document.terms().len();
            boilerplate.strip(&mut document);
            prop_assert!((0..=before).filter_map(|at| document.word(at)).count() <= before);
        }
    }
}
