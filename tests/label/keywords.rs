//! Keywords for a story's titles.

use newsclust::label::LabelClusterer;

use crate::word;

const TITLES: [&str; 5] = [
    "Bank of England holds interest rates as inflation eases",
    "Interest rates: Bank of England votes for no change",
    "Pound slips after Bank of England decision on interest rates",
    "Inflation keeps the Bank of England cautious",
    "What the pause means for mortgages",
];

fn keywords(texts: &[&str], count: usize) -> Vec<String> {
    LabelClusterer::new().keywords(texts, None, count)
}

#[test]
fn keywords_are_the_shared_phrases_best_first_and_do_not_overlap() {
    assert_eq!(keywords(&TITLES, 9), ["Bank of England", "interest rates", "inflation"]);
    assert_eq!(keywords(&TITLES, 1), ["Bank of England"]);
}

#[test]
fn copies_do_not_outvote_and_order_does_not_matter() {
    let mut titles = [&TITLES[..], &[TITLES[4]; 20]].concat();
    titles.reverse();
    assert_eq!(keywords(&titles, 9), keywords(&TITLES, 9));
}

#[test]
fn one_title_gives_its_names_and_then_its_words() {
    let title = "Ferry leaves the harbour of San Remo";
    assert_eq!(keywords(&[title], 9), ["San Remo", "Ferry", "harbour"]);
    assert_eq!(keywords(&["Skerry Air posts a profit"], 9), ["Skerry Air", "profit"]);
}

#[test]
fn a_name_is_given_in_full_and_stray_words_do_not_pad_the_list() {
    let titles =
        ["River Lathe is in farms and cellars", "Mud from the Lathe, in cellars and on farms"];
    let mut found = keywords(&titles, 9);
    found.sort();
    assert_eq!(found, ["River Lathe", "cellars", "farms"]);
}

#[test]
fn nothing_to_say_gives_no_keywords() {
    for (texts, count) in [(&[][..], 3), (&["", "the of"], 3), (&TITLES, 0)] {
        assert_eq!(keywords(texts, count), [""; 0]);
    }
}

#[test]
fn a_huge_story_is_sampled_by_content() {
    let titles: Vec<_> = (0..1_000)
        .map(|serial| format!("Volcano, {}", word(serial / 2)) + ["", "!"][serial % 2])
        .collect();
    let mut titles: Vec<_> = titles.iter().map(String::as_str).collect();
    let forwards = keywords(&titles, 4);
    titles.reverse();
    assert_eq!(forwards[0], "Volcano");
    assert_eq!(keywords(&titles, 4), forwards);
}

#[test]
fn blocked_phrases_are_no_keywords() {
    let labeler = LabelClusterer::builder().block(["bank of england"]).build().unwrap();
    assert_eq!(labeler.keywords(&TITLES, None, 2), ["interest rates", "inflation"]);
}

#[test]
fn a_possessive_is_dropped_unless_it_is_the_name() {
    assert_eq!(keywords(&["Ostby's mayor quits", "Fog shuts Ostby's port"], 1), ["Ostby"]);
    assert_eq!(keywords(&["Torvik's to shut", "Queues at Torvik's"], 1), ["Torvik's"]);
}

#[test]
fn scripts_without_spaces_give_whole_shared_runs() {
    for (titles, whole) in [
        (["ชาวบ้านชมเทศกาลโคมลอยน้ำคืนนี้", "เปิดเทศกาลโคมลอยน้ำริมคลอง"], "เทศกาลโคมลอยน้ำ"),
        (["ปิดสะพานไม้เก่า", "ซ่อมสะพานไม้เสร็จ"], "สะพานไม้"),
        (["青石湾跨海大桥今日通车", "游客涌向青石湾跨海大桥"], "青石湾跨海大桥"),
        (["솔바람해양박물관에서 전시회", "솔바람해양박물관이 재개관"], "솔바람해양박물관"),
    ] {
        assert_eq!(keywords(&titles, 9), [whole]);
        let tree = LabelClusterer::new().label("", &crate::snippets(&titles)).unwrap();
        assert!(tree.clusters.iter().map(|cluster| &cluster.label).eq([whole]), "{tree:?}");
    }
}
