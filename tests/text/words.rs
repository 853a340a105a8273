//! What counts as a word, and which spellings are the same word.

use newsclust::text::{Analyzer, MAX_TEXT_BYTES, MAX_WORD_BYTES, TextError, plain_text};

use crate::{analyze, ids, spellings};

#[test]
fn markup_becomes_its_text() {
    for (html, text) in [
        ("<p>Dam <b>bur</b>sts</p><p>Town floods</p>", "Dam bursts\nTown floods"),
        ("one<br>two<BR/>three", "one\ntwo\nthree"),
        ("Caf&eacute; &amp; bar &#8217;26 &#x2014; open", "Café & bar ’26 — open"),
        ("&lt;p&gt;Escaped &amp;amp; twice&lt;/p&gt;", "Escaped & twice"),
        ("It&amp;#8217;s over", "It’s over"),
        ("<p>Write &lt;b&gt;bold&lt;/b&gt;</p>", "Write <b>bold</b>"),
        ("<script>if (a<b) x('</p>')</script>News<style>p{}</style>", "News"),
        ("<nav>Home<nav>Sport</nav>Shop</nav>News<!-- note -->", "News"),
        ("<div role='navigation'><div>Home</div>Shop</div><div>News</div>", "News"),
        ("<img role=\"navigation\" src=a.png>News", "News"),
        ("<svg/>News<img src=\"a.png\" alt=\"a > b\">", "News"),
        ("<a href=\"https://example.com/?a=1&b=2\">Link", "Link"),
        ("<![CDATA[Dam bursts]]>", "Dam bursts"),
        ("<p>Cut short <a hre", "Cut short"),
    ] {
        assert_eq!(plain_text(html), text, "{html}");
    }
}

#[test]
fn plain_text_with_brackets_or_ampersands_stays_whole() {
    for text in [
        "Growth <2% and debt >90%",
        "if a<b and c>d then",
        "Acme <ACM> buys <Zenith Holdings Ltd>",
        "Banco <BR> and <P> gain",
        "AT&T, R&D and this&nothing else",
        "Fish &chips; peas &notes;",
        "The <script> tag turns thirty",
        "I <3 this &",
    ] {
        assert_eq!(plain_text(text), text);
    }
}

#[test]
fn spellings_of_one_thing_match() {
    for (one, other) in [
        ("The mayor's plan isn't ready", "The mayor’s plan isn’t ready"),
        ("O'Neill", "O’Neill"),
        ("Café in São Tomé", "Cafe\u{301} in Sa\u{303}o Tome\u{301}"),
        ("Café Nguyễn", "Cafe Nguyen"),
        ("parliament votes", "par\u{AD}lia\u{200B}ment\u{A0}votes\u{FEFF}"),
        ("final 2026", "ﬁnal ２０２６"),
        ("Acme phones", "Acme™ phones"),
        ("Ferry sinks off the coast", "FERRY SINKS OFF THE COAST"),
        ("Ferry sinks off the coast", "Ferry Sinks Off The Coast"),
        ("US troops", "U.S. troops"),
        ("US troops", "u.s troops"),
        ("US troops", "U.S.'s troops"),
        ("US troops", "US's troops"),
        ("US warns those who sail in it", "US WARNS THOSE WHO SAIL IN IT"),
        ("Doctors urge the WHO to act", "DOCTORS URGE THE WHO TO ACT"),
        ("WHO warns of measles", "WHO WARNS OF MEASLES"),
        ("Who is the new bishop", "WHO IS THE NEW BISHOP"),
        ("WHO's chief", "W.H.O. chief"),
        ("COVID-19", "Covid19"),
        ("COVID-19", "covid\u{2011}19"),
        ("1,000 and 2,500,000.5", "1000 and 2500000.5"),
        ("flooded ports", "floods port"),
    ] {
        assert_eq!(ids(one, "en"), ids(other, "en"), "{one} / {other}");
        assert!(!ids(one, "en").is_empty());
    }
}

#[test]
fn different_things_do_not_match() {
    for (one, other) in [("7.8", "78"), ("1.000", "1000"), ("G7", "G20"), ("AT&T", "att")] {
        assert_ne!(ids(one, "en"), ids(other, "en"), "{one} / {other}");
    }
}

#[test]
fn terms_are_the_words_that_matter() {
    for (text, terms) in [
        ("AT&T, COVID-19, G7 and 7.8", "AT&T COVID-19 G7 7.8"),
        ("WHO asks who told us about the US", "WHO asks US"),
        ("It is an IT failure", "IT failure"),
        ("A 61-year-old ex-mayor won", "61 year old ex mayor won"),
        ("Read https://example.com/a-b?utm_source=feed now", "Read"),
        ("(www.example.com), example.org/story?id=7 or jo.b@example.com; bye", "bye"),
        ("Example.com shares and/or bonds", "Example com shares bonds"),
        ("Stop.Go “quoted”—dashed…end", "Stop Go quoted dashed end"),
        ("... --- 🙂", ""),
    ] {
        assert_eq!(spellings(&analyze(text, "en")), terms, "{text}");
    }
}

#[test]
fn a_term_has_its_counts_and_prominence() {
    let document =
        Analyzer::new().analyze("Port ports", "Ships left the port. Ports!", None).unwrap();
    let port = document.terms()[0];
    assert_eq!((port.title_count, port.body_count), (2, 2));
    assert_eq!(port.prominence, 60.0 / 62.0 + 60.0 / 63.0);
}

#[test]
fn names_are_uncommon_words_in_english_and_capitalised_ones_elsewhere() {
    for (tag, text, names) in [
        ("en", "Porto floods in 2026. Crews are dredging the Douro", vec!["Porto", "Douro"]),
        ("en", "Floods Hit Porto", vec!["Porto"]),
        ("en", "FLOODS HIT PORTO", vec!["PORTO"]),
        ("pt", "Cheias atingem Porto. Equipas chegam ao Douro", vec!["Porto", "Douro"]),
        ("pt", "CHEIAS ATINGEM PORTO", vec![]),
    ] {
        let document = analyze(text, tag);
        let positions = (0..document.terms().len()).filter(|&at| document.terms()[at].is_name);
        assert_eq!(
            positions.filter_map(|at| document.word(at)).collect::<Vec<_>>(),
            names,
            "{text}"
        );
    }
}

#[test]
fn words_can_be_joined_into_phrases_again() {
    let text = "The <b>Bank</b> of England’s e-mail, 3 ideas: 东京大学";
    let mut phrases: Vec<String> = Vec::new();
    let (mut stops, mut numbers) = (0, 0);
    let visit = |word: newsclust::text::Word<'_>| {
        match phrases.last_mut().filter(|_| !word.after_break) {
            Some(phrase) => phrase.extend([word.gap, &word.surface[word.overlap..]]),
            None => phrases.push(word.surface.into()),
        }
        stops += usize::from(word.is_stop);
        numbers += usize::from(word.is_number);
    };
    Analyzer::new().words(text, None, visit).unwrap();
    assert_eq!(phrases, ["The Bank of England’s e-mail", "3 ideas", "东京大学"]);
    assert_eq!((stops, numbers), (3, 1));
}

#[test]
fn a_text_past_the_limit_is_refused() {
    let mut analyzer = Analyzer::new();
    let body = " ".repeat(MAX_TEXT_BYTES);
    let refusal = TextError::TooLong { bytes: MAX_TEXT_BYTES + 1 };
    assert_eq!(analyzer.analyze("x", &body, None), Err(refusal.clone()));
    assert_eq!(analyzer.words(&(body + "x"), None, |_| ()), Err(refusal));
}

#[test]
fn a_word_past_the_limit_is_skipped() {
    let longest = "z".repeat(MAX_WORD_BYTES);
    assert_eq!(spellings(&analyze(&format!("{longest} {longest}z end"), "en")), longest + " end");
    assert_eq!(spellings(&analyze(&format!("{} end", "z".repeat(1 << 20)), "")), "end");
}

#[test]
fn markup_may_be_nested_to_any_depth() {
    let html = format!("{}deep{}", "<div>".repeat(20_000), "</div>".repeat(20_000));
    assert_eq!(plain_text(&html), "deep");
}

#[test]
fn a_title_about_markup_keeps_its_words() {
    use newsclust::text::plain_title;

    for kept in [
        "Why <a href=\"#\"> is bad for screen readers",
        "<div> soup and how to avoid it",
        "Between <script> and </script>, anything goes",
        "The end of \"<br>\"?",
        "Vec<String> in practice",
        "Acme <P> gains as 1 < 2",
    ] {
        assert_eq!(plain_title(kept), kept);
        assert_eq!(plain_title(&kept.replace('<', "&lt;").replace('>', "&gt;")), kept);
    }
    for (marked_up, plain) in [
        ("Did &lt;em&gt;not&lt;/em&gt; resign", "Did not resign"),
        ("<b> Ports reopen </b>", "Ports reopen"),
        ("Ports<br>reopen", "Ports\nreopen"),
        ("Ports reopen <img src=\"new.gif\">", "Ports reopen"),
        ("<![CDATA[Ports reopen]]>", "Ports reopen"),
        ("<span>Why &lt;br&gt;</span>", "Why <br>"),
        ("AT&amp;amp;T gains", "AT&T gains"),
    ] {
        assert_eq!(plain_title(marked_up), plain);
    }
}
