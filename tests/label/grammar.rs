//! Keywords are whole names and noun phrases, in each family of languages.

use newsclust::Language;
use newsclust::label::LabelClusterer;

fn check(cases: &[(&str, &[&str], &[&str])]) {
    for &(language, titles, expected) in cases {
        let mut found = LabelClusterer::new().keywords(titles, Language::from_tag(language), 5);
        found.sort();
        assert_eq!(found, expected, "{titles:?}");
    }
}

#[test]
fn english_verbs_titles_and_weekdays_are_left_out() {
    check(&[
        (
            "en",
            &[
                "Veldmark Passes Fishing Quota",
                "Veldmark Passes New Fishing Quota On Monday",
                "Monday: Veldmark Passes Fishing Quota",
            ],
            &["Fishing Quota", "Veldmark"],
        ),
        (
            "en",
            &[
                "Prime Minister Ilsa Torvik resigns",
                "Why Prime Minister Ilsa Torvik quit",
                "Prime Minister Ilsa Torvik is out",
            ],
            &["Ilsa Torvik"],
        ),
        (
            "en",
            &[
                "GLOBAL MARKETS-Copper slides",
                "GLOBAL MARKETS-Copper falls again",
                "GLOBAL MARKETS-Copper hit hard",
            ],
            &["Copper"],
        ),
        ("en", &["KT/LB to tour", "Singer quits KT/LB", "KT/LB are back"], &["KT/LB"]),
        ("en", &["TORVIK <TVK> SELLS", "TORVIK <TVK> BUYS", "TORVIK <TVK> WINS"], &["TORVIK"]),
        (
            "en",
            &[
                "at the Tarn\nBridge, which was\nshut",
                "on Tarn\nBridge, as it\nfell",
                "by Tarn\nBridge, now\nshut",
            ],
            &["Tarn Bridge"],
        ),
    ]);
}

#[test]
fn slavic_phrases_are_in_the_nominative() {
    check(&[
        (
            "ru",
            &[
                "Верховный суд отказал",
                "Жалобу подали к Верховному суду",
                "Спор дошел до Верховного суда",
                "Что ждут от Верховного суда",
            ],
            &["Верховный суд"],
        ),
        (
            "pl",
            &[
                "Strajk pilotów trwa",
                "Po strajku pilotów w środę",
                "Co wiemy o strajku pilotów w środę",
            ],
            &["Strajk pilotów"],
        ),
        (
            "cs",
            &[
                "Generální stávka začala",
                "Kvůli generální stávce v pátek",
                "Po generální stávce v pátek",
            ],
            &["Generální stávka"],
        ),
        (
            "bg",
            &[
                "Премиерът Ана Велдова заяви",
                "Днес премиерът Ана Велдова заяви",
                "Какво заяви премиерът Ана Велдова",
            ],
            &["Ана Велдова"],
        ),
    ]);
}

#[test]
fn a_vietnamese_word_that_is_not_listed_is_found_by_repetition() {
    check(&[("vi", &["Mua sầu riêng", "Bán sầu riêng ở chợ", "Ăn sầu riêng"], &["sầu riêng"])]);
}

#[test]
fn weekdays_are_left_out_in_other_languages() {
    check(&[
        (
            "de",
            &[
                "Am Montag streikt die Werft",
                "Die Werft streikt ab Montag",
                "Montag streikt die Werft",
            ],
            &["Werft"],
        ),
        (
            "nl",
            &["De haven op maandag", "Maandag in de haven", "De haven is er maandag"],
            &["haven"],
        ),
        (
            "es",
            &[
                "La huelga de pilotos empezó el lunes",
                "El lunes empezó la huelga de pilotos",
                "Así empezó la huelga de pilotos",
            ],
            &["huelga de pilotos"],
        ),
    ]);
}
