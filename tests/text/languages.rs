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
        ("ukr", "uk"),
        ("cze", "cs"),
        ("ces_Latn", "cs"),
        ("German", "de"),
        ("english", "en"),
        ("Brazilian Portuguese", "pt"),
        ("Latin American Spanish", "es"),
        ("Serbian (Latin)", "sr"),
    ] {
        assert_eq!(Language::from_tag(tag).unwrap().to_string(), code);
    }
    for tag in ["", "e", "unknown", "not in use", "12", "é", "und", "x-private"] {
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
        ("az", "və məktəblər", "məktəb"),
        ("ca", "amb l'escola", "escoles"),
        ("cs", "podle vlády", "vládou"),
        ("eo", "kaj lernejoj", "lernejon"),
        ("et", "ning valitsusele", "valitsuse"),
        ("eu", "eta aurrekontuaren", "aurrekontua"),
        ("fa", "در کتابها", "كتاب"),
        ("ga", "agus bhfear", "fear"),
        ("hi", "में गाड़ियों", "गाडियाँ"),
        ("hr", "zbog izbora", "izborima"),
        ("hy", "և նախագահները", "նախագահների"),
        ("id", "yang pemerintahan", "pemerintah"),
        ("lt", "dėl rinkimų", "rinkimai"),
        ("ne", "पनि सरकारले", "सरकारको"),
        ("pl", "będzie Tarwińskiej", "Tarwińską"),
        ("pl", "w Katarze, Polsce i Kanadzie", "Katar Polska Kanada"),
        ("sr", "због избора", "izborima"),
        ("st", "hore likolo", "sekolo"),
        ("uk", "щодо виборів", "вибори"),
        ("yi", "און קינדער", "קינד"),
    ] {
        assert_eq!(ids(one, tag), ids(other, tag), "{tag}");
        assert!(!ids(one, tag).is_empty(), "{tag}");
    }
}

#[test]
fn greek_function_words_are_stop_words_in_any_case() {
    for text in ["Της από είναι ότι στις", "ΤΗΣ ΑΠΟ ΕΙΝΑΙ ΟΤΙ ΣΤΙΣ"]
    {
        assert_eq!(spellings(&analyze(text, "el")), "");
    }
}

#[test]
fn stop_lists_spare_news_words() {
    for (tag, words) in [
        ("az", "faiz"),
        ("cs", "stát vláda práce"),
        ("es", "Estados Unidos"),
        ("hi", "आग घर सरकार"),
        ("id", "kasus naik"),
        ("pl", "rok sąd gaz UE"),
        ("uk", "суд газ мир ЄС"),
    ] {
        assert_eq!(spellings(&analyze(words, tag)), words, "{tag}");
    }
    assert_eq!(
        spellings(&analyze("Договор меѓу САД и ЕУ за гасот", "mk")),
        "Договор меѓу САД ЕУ гасот"
    );
}

#[test]
fn an_elided_word_is_parted_from_the_next() {
    for (tag, text, terms) in [
        (
            "fr",
            "L’aquaculture jusqu'à aujourd'hui, selon O'Brien",
            "aquaculture aujourd'hui O'Brien",
        ),
        ("it", "Un'ondata dall’Africa sull'isola di 'Shell'", "ondata Africa isola Shell"),
        ("en", "L'Aquila", "L'Aquila"),
    ] {
        assert_eq!(spellings(&analyze(text, tag)), terms, "{tag}");
    }
    let document = analyze("Le nouveau bilan provisoire d'Ebola", "fr");
    assert!(document.terms()[3].is_name);
}

#[test]
fn inflected_names_match_in_a_language_with_no_stemmer() {
    for (tag, forms) in [
        ("sl", "Velmora Velmori Velmoro"),
        ("sk", "Tarvik Tarvika Tarvikovi Tarvikom"),
        ("bg", "Тарвинска Тарвинската"),
        ("lv", "Rīga Rīgā Rīgu"),
        ("uz", "Toshkent Toshkentda Toshkentning"),
    ] {
        assert_eq!(ids(forms, tag).len(), 1, "{forms}");
    }
    assert_eq!(ids("Irana Iraka Avstrija Albanija Airbus320 Airbus350", "sl").len(), 6);
}

#[test]
fn greek_words_that_break_stemmers_are_terms() {
    let words = "αντίθετε θρόνετε ίδια";
    assert_eq!(spellings(&analyze(words, "el")), words);
}

#[test]
fn vietnamese_keeps_every_word() {
    assert_eq!(spellings(&analyze("Bão lớn và the ports port", "vi")), "Bão lớn và the ports port");
    assert_eq!(ids("Việt Nam", "vi"), ids("VIE\u{323}\u{302}T NAM", "vi"));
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
        ("vi", "Phát hiện ma túy trên xe khách Tân Lộc"),
        ("vi", "Tân Lộc triệt phá ổ ma túy"),
        ("ru", "Правительство утвердило бюджет NASA"),
        ("uk", "Уряд ухвалив новий бюджет країни"),
        ("cs", "Vláda schválila nový rozpočet na příští rok"),
        ("sk", "Rozpočet podľa vlády nie je ohrozený"),
        ("hr", "Vlada će zbog poplava povećati proračun"),
        ("ca", "El Govern aprova els pressupostos amb el suport dels socis"),
        ("et", "Valitsus kiitis eelarve heaks ning tõstab makse"),
        ("lt", "Vyriausybė pritarė naujam biudžetui"),
        ("az", "Hökumət yeni büdcəni təsdiq edib"),
        ("eu", "Jaurlaritzak aurrekontuak onartu ditu"),
        ("ga", "Tá an rialtas chun cáin a ardú"),
        ("eo", "La registaro kaj la sindikatoj interkonsentis"),
        ("st", "Mmuso o re hore dikolo di tla bulwa"),
        ("bg", "Правителството ще приеме бюджета след вота"),
        ("sr", "Влада је усвојила нови буџет"),
        ("hi", "सरकार ने संसद में बजट पेश किया"),
        ("ne", "सरकारले बजेट पेस गरेको छ"),
        ("fa", "دولت بودجه را تصویب کرد"),
        ("ur", "حکومت نے بجٹ منظور کر لیا"),
        ("he", "הממשלה אישרה את התקציב"),
        ("yi", "די רעגירונג האט באשטעטיגט דעם בודזשעט"),
        ("hy", "Կառավարությունը հաստատեց բյուջեն"),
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
        "Retailers see bus fares rise",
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
