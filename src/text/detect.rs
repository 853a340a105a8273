//! Guessing the language of a text that has no tag.
//!
//! A wrong guess gives an article other stems than the rest of its story, so text stays English
//! unless there is clear evidence: another script, or another language's function words and letters.

use std::sync::LazyLock;

use super::runs::Runs;
use crate::Language;
use crate::hash::IdMap;

/// The signs of a language that is written in Latin letters.
struct Signs {
    code: &'static str,
    /// Common words that are neither English nor usual in names.
    words: &'static str,
    /// Common words that English text has too, such as the `de la` of a name.
    weak_words: &'static str,
    letters: &'static str,
}

/// English is first. Of two languages with equal evidence, the earlier wins.
#[rustfmt::skip]
const LATIN: [Signs; 18] = [
    Signs { code: "en", letters: "", weak_words: "a in on as at an is to for was has",
        words: "the of and with from after that over says said by are will be his her its new how why \
                what who have this it not out up" },
    Signs { code: "es", letters: "ñáíóúé", weak_words: "a de la del en y con al no",
        words: "el los las un es su que por para una se tras sobre más entre sus como desde contra \
                según hasta está ante" },
    Signs { code: "de", letters: "äöüß", weak_words: "der die den von in an am hat um",
        words: "und für auf ist nicht ein eine einen einem einer nach bei zu zum zur aus dem sich wird \
                über gegen vor wegen sind werden vom auch wie soll im mit des das" },
    Signs { code: "fr", letters: "éèêàçùœ", weak_words: "de la le du en l d et a au par est pour",
        words: "les des un à se une dans sur aux qui que avec après pas ses sont contre ont été ce cette" },
    Signs { code: "pt", letters: "ãõçáéêíóú", weak_words: "a o e de da do dos das no as em",
        words: "não uma um na os se para com que por após ao à é mais sobre foi pelo pela diz \
                contra nas" },
    Signs { code: "it", letters: "àèìòù", weak_words: "di la del e a in per con le i al da l della",
        words: "il un si che è dei delle nel nella alla dopo sono gli una più sul sulla dal degli anche" },
    Signs { code: "nl", letters: "ë", weak_words: "de van en in is op met door over die",
        words: "het een voor niet zijn naar bij aan uit wordt ook tegen dat heeft nog te na om" },
    Signs { code: "sv", letters: "åäö", weak_words: "i en de med om har den till av",
        words: "och på för att är efter inte som ett från det mot" },
    Signs { code: "da", letters: "åæø", weak_words: "i en de med om har den til for er at et af",
        words: "og på efter ikke som fra det blev være nu mod" },
    Signs { code: "no", letters: "åæø", weak_words: "i en de med om har den til for er at et av",
        words: "og på etter ikke som fra det ble være nå mot å" },
    Signs { code: "fi", letters: "äö", weak_words: "on ja ei se",
        words: "että oli ovat myös mukaan jälkeen mutta kun hän joka nyt sekä" },
    Signs { code: "hu", letters: "őűáéíóöü", weak_words: "a az is meg el van",
        words: "és hogy nem egy szerint után miatt már csak még" },
    Signs { code: "ro", letters: "ășțţâî", weak_words: "de la a o un din cu pe au se",
        words: "și şi în pentru că după fost să mai sunt" },
    Signs { code: "tr", letters: "ığşçöü", weak_words: "ve de da bu en",
        words: "bir için ile sonra olarak daha çok yeni olan göre" },
    Signs { code: "pl", letters: "łąęśżźćń", weak_words: "w i z na do o po to",
        words: "się nie że jest dla przez od oraz" },
    Signs { code: "cs", letters: "řěůčšžý", weak_words: "a v na se z o do po je",
        words: "že pro jsou podle kvůli který byl jako" },
    Signs { code: "id", letters: "", weak_words: "di dan ke ini",
        words: "yang untuk dengan dari tidak akan pada dalam itu usai" },
    Signs { code: "vi", letters: "đơưăạảấầậắặếềệịọốồộớờợụủứừửữự", weak_words: "",
        words: "và của là các trong cho có" },
];

const ENGLISH_BIT: u32 = 1;

/// The evidence that it takes to leave English: one word in lower case, or a few weaker signs.
const ENOUGH: usize = 4;
/// How much of each text is looked at, in words.
const SAMPLE: usize = 40;

/// For a word or letter, a bit for each language of [`LATIN`] that it is a sign of.
#[derive(Clone, Copy, Default)]
struct Languages {
    strong: u32,
    weak: u32,
}

/// Keyed by a word's bytes, or by a letter's code point with the top bit set.
static SIGNS: LazyLock<IdMap<u64, Languages>> = LazyLock::new(|| {
    let mut table = IdMap::<u64, Languages>::default();
    for (index, signs) in LATIN.iter().enumerate() {
        for key in signs.words.split_whitespace().filter_map(word_key) {
            table.entry(key).or_default().strong |= 1 << index;
        }
        let weak_words = signs.weak_words.split_whitespace().filter_map(word_key);
        for key in weak_words.chain(signs.letters.chars().map(letter_key)) {
            table.entry(key).or_default().weak |= 1 << index;
        }
    }
    table
});

fn word_key(word: &str) -> Option<u64> {
    let pack =
        |word: &str| word.bytes().fold(0, |key, b| key << 8 | u64::from(b.to_ascii_lowercase()));
    (word.len() <= 8).then(|| if word.is_ascii() { pack(word) } else { pack(&word.to_lowercase()) })
}

fn letter_key(letter: char) -> u64 {
    u64::from(letter.to_lowercase().next().unwrap_or(letter)) | 1 << 63
}

pub(super) fn detect(title: &str, body: &str) -> Language {
    let sample = || first_words(title).chain(first_words(body));
    let mut scores = [0; LATIN.len()];
    let mut vote = |mut languages: u32, weight: usize| {
        while languages != 0 {
            scores[languages.trailing_zeros() as usize] += weight;
            languages &= languages - 1;
        }
    };
    let (mut words, mut latin_bytes, mut other_bytes) = (0, 0, 0);
    for word in sample() {
        words += 1;
        let is_lower_case = word.starts_with(char::is_lowercase);
        if !word.is_ascii() {
            if word.chars().take(SAMPLE).any(|c| script_language(c).is_some()) {
                other_bytes += word.len();
                continue;
            }
            // An accent in a capitalised word is often just a foreign name.
            let letters = word.chars().take(SAMPLE).filter(|c| !c.is_ascii());
            let signs = letters.filter_map(|letter| SIGNS.get(&letter_key(letter)));
            vote(signs.fold(0, |all, signs| all | signs.weak), 1 + usize::from(is_lower_case));
        }
        latin_bytes += word.len();
        let Some(signs) = word_key(word).and_then(|key| SIGNS.get(&key)) else { continue };
        // Only English has Title Case, so another language's word in it is a name: `Los Angeles`.
        let is_title_case = !is_lower_case && words > 1 && word.ends_with(char::is_lowercase);
        let credible = if is_title_case { ENGLISH_BIT } else { u32::MAX };
        vote(signs.strong & credible, if is_lower_case { ENOUGH } else { ENOUGH / 2 });
        vote(signs.weak & credible, 1);
    }
    if other_bytes > latin_bytes {
        return by_script(sample().flat_map(|word| word.chars().take(SAMPLE)));
    }
    let best = LATIN.iter().zip(scores).rev().max_by_key(|&(_, score)| score);
    let clear = best.filter(|&(_, score)| score >= ENOUGH.max(words / 4) + scores[0]);
    clear.map_or(Language::ENGLISH, |(signs, _)| Language::known(signs.code))
}

/// The first words of a text, without the parts of addresses, whose `com` is not Portuguese.
fn first_words(text: &str) -> impl Iterator<Item = &str> {
    let runs = Runs::new(text).take(SAMPLE);
    runs.filter(|run| !text[..run.start].ends_with(['.', '/', '-'])).map(|run| &text[run])
}

/// The language of the commonest script, unless a letter singles out another that shares it.
fn by_script(letters: impl Iterator<Item = char>) -> Language {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for code in letters.filter_map(script_language) {
        match counts.iter_mut().find(|(counted, _)| *counted == code) {
            Some((_, count)) => *count += 1,
            None => counts.push((code, 1)),
        }
    }
    let count = |code| counts.iter().find(|(counted, _)| *counted == code).map_or(0, |c| c.1);
    let code = match counts.iter().max_by_key(|(_, count)| count).map_or("en", |(code, _)| code) {
        "zh" if count("ja") * 10 > count("zh") => "ja",
        "ru" if count("uk") * 50 > count("ru") => "uk",
        "ar" if count("fa") * 25 > count("ar") => "fa",
        code => code,
    };
    Language::known(code)
}

fn script_language(letter: char) -> Option<&'static str> {
    Some(match letter {
        'і' | 'ї' | 'є' | 'І' | 'Ї' | 'Є' => "uk",
        'پ' | 'چ' | 'ژ' | 'گ' | 'ک' | 'ی' => "fa",
        '\u{370}'..='\u{3FF}' => "el",
        '\u{400}'..='\u{4FF}' => "ru",
        '\u{530}'..='\u{58F}' => "hy",
        '\u{590}'..='\u{5FF}' => "he",
        '\u{600}'..='\u{6FF}' => "ar",
        '\u{900}'..='\u{97F}' => "hi",
        '\u{980}'..='\u{9FF}' => "bn",
        '\u{B80}'..='\u{BFF}' => "ta",
        '\u{E00}'..='\u{E7F}' => "th",
        '\u{10A0}'..='\u{10FF}' => "ka",
        '\u{3040}'..='\u{30FF}' => "ja",
        '\u{3400}'..='\u{9FFF}' => "zh",
        '\u{AC00}'..='\u{D7AF}' => "ko",
        _ => return None,
    })
}
