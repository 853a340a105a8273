//! Tags, stemmers, scripts without spaces, and detection.

use newsclust::Language;
use newsclust::text::Analyzer;

use crate::{analyze, ids, spellings};

#[test]
fn a_tag_names_its_language() {
    for (tag, code) in [
        ("pt-BR", "pt"),
        ("EN", "en"),
        (" en_US ", "en"),
        ("ger", "de"),
        ("nb-NO", "no"),
        ("fil", "fil"),
    ] {
        assert_eq!(Language::from_tag(tag).unwrap().to_string(), code);
    }
    for tag in ["", "e", "english", "12", "é", "und", "x-private"] {
        assert_eq!(Language::from_tag(tag), None, "{tag}");
    }
}

#[test]
fn a_language_serialises_as_its_tag() {
    let language: Language = serde_json::from_str("\"pt-BR\"").unwrap();
    assert_eq!(serde_json::to_string(&language).unwrap(), "\"pt\"");
    assert!(serde_json::from_str::<Language>("\"12\"").is_err());
}

#[test]
fn each_language_drops_its_stop_words_and_joins_its_forms() {
    for (tag, one, other) in [
        ("ar", "في المدرسة", "مدرسة"),
        ("da", "og husene", "huset"),
        ("de", "die Straßen 1.000 7,8", "STRASSE 1000 7.8"),
        ("el", "και σεισμός", "ΣΕΙΣΜΟΙ"),
        ("en", "the elections", "elected"),
        ("es", "las elecciones", "elección"),
        ("fi", "ja talossa", "talon"),
        ("fr", "l’élection qu'il", "élections"),
        ("hu", "és házak", "házban"),
        ("it", "dell'elezione", "elezioni"),
        ("nl", "de verkiezingen", "verkiezing"),
        ("no", "og husene", "huset"),
        ("pt", "os governos", "governo"),
        ("ro", "și guvernului", "guvernul"),
        ("ru", "и выборы", "ВЫБОРАХ"),
        ("sv", "och bilarna", "bilen"),
        ("ta", "ஒரு பள்ளிகள்", "பள்ளி"),
        ("tr", "ve İstanbul'da ırmaklar", "istanbul IRMAK"),
    ] {
        assert_eq!(ids(one, tag), ids(other, tag), "{tag}");
        assert!(!ids(one, tag).is_empty(), "{tag}");
    }
}

#[test]
fn greek_words_that_break_stemmers_are_terms() {
    let words = "αντίθετε θρόνετε ίδια";
    assert_eq!(spellings(&analyze(words, "el")), words);
}

#[test]
fn a_language_with_no_stemmer_or_stop_list_keeps_every_word() {
    assert_eq!(spellings(&analyze("Bão lớn và the ports port", "vi")), "Bão lớn và the ports port");
    assert_eq!(ids("Việt Nam", "vi"), ids("VIE\u{323}\u{302}T NAM", "vi"));
    assert_eq!(spellings(&analyze("दिल्ली में बारिश।", "hi")), "दिल्ली में बारिश");
}

#[test]
fn scripts_without_spaces_give_n_grams() {
    for (tag, text, terms) in [
        ("zh", "东京地震，7.8级NASA", "东京 京地 地震 7.8 级 NASA"),
        ("ja", "東京でﾏﾗｿﾝが開催された", "東京 マラソン 開催"),
        ("ko", "서울에서 지진", "서울 울에 에서 지진"),
        ("th", "น้ำท่วม", "น้ําท่ าท่ว ท่วม"),
    ] {
        assert_eq!(spellings(&analyze(text, tag)), terms, "{tag}");
    }
}

#[test]
fn untagged_text_is_detected() {
    for (code, text) in [
        ("de", "Regierung einigt sich auf neuen Haushalt"),
        ("de", "STREIK BEI DER BAHN: ZÜGE FALLEN AUS"),
        ("es", "El Gobierno aprueba la reforma tras meses de debate"),
        ("fr", "Le gouvernement présente une réforme des retraites"),
        ("pt", "Governo não chega a acordo com os professores"),
        ("it", "Il governo approva la manovra dopo il voto"),
        ("nl", "Kabinet komt met een plan voor de woningmarkt"),
        ("sv", "Regeringen och facket är överens"),
        ("tr", "Bakan yeni bütçe için açıklama yaptı"),
        ("pl", "Rząd przyjął nowy budżet"),
        ("vi", "Bão lớn đổ bộ vào miền Trung"),
        ("ru", "Правительство утвердило бюджет NASA"),
        ("uk", "Уряд ухвалив новий бюджет країни"),
        ("el", "Ισχυρός σεισμός στην Κρήτη"),
        ("ar", "الحكومة تقر الميزانية"),
        ("zh", "政府通过新预算"),
        ("ja", "政府が新しい予算を決定"),
        ("ko", "정부 새 예산안 확정"),
        ("th", "รัฐบาลอนุมัติงบประมาณ"),
    ] {
        assert_eq!(analyze(text, "").language().as_str(), code, "{text}");
    }
}

#[test]
fn english_headlines_with_foreign_names_stay_english() {
    for text in [
        "",
        "Bank raises rates",
        "Los Angeles, Las Vegas brace for El Niño",
        "Ana de la Vega dies at 90",
        "Van der Berg wins in Rio de Janeiro",
        "Thousands die in war, MIT study finds",
        "São Paulo café reopens",
        "Rockets hit Beit al-Nur",
        "Protesters chant свобода at the border",
    ] {
        assert_eq!(analyze(text, "").language(), Language::ENGLISH, "{text}");
    }
}

#[test]
fn the_article_s_language_beats_the_analyser_s_which_beats_detection() {
    let [french, german] = ["fr", "de"].map(Language::from_tag);
    let mut analyzer = Analyzer::builder().language(french.unwrap()).build();
    for (given, used) in [(None, french), (german, german)] {
        let document = analyzer.analyze("The end of the road", "", given).unwrap();
        assert_eq!(Some(document.language()), used);
    }
}
