//! Small searches that were once labelled badly.

use newsclust::Language;
use newsclust::label::{LabelClusterer, SearchResult};
use serde_json::Value;

use crate::{groups, summary};

fn results(rows: &str) -> Vec<SearchResult> {
    let result = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let text = |key| row[key].as_str().unwrap_or_default();
        let mut result = SearchResult::new(text("title"), text("body"));
        result.language = Language::from_tag(text("lang"));
        result
    };
    rows.lines().map(result).collect()
}

fn labels(query: &str, results: &[SearchResult]) -> Vec<String> {
    let tree = LabelClusterer::new().label(query, results).unwrap();
    summary(&tree.clusters).into_iter().map(|(label, _)| label.to_lowercase()).collect()
}

#[test]
fn a_weekday_is_no_label() {
    let labels = labels("Valdor", &results(include_str!("cases/weekdays-pt.jsonl")));
    assert_eq!(labels, ["pesquisa"]);
}

#[test]
fn an_elided_article_is_no_part_of_a_label() {
    let labels = labels("Dorval", &results(include_str!("cases/elision-fr.jsonl")));
    assert_eq!(labels, ["aquaculture", "université"]);
}

#[test]
fn vietnamese_words_are_whole_with_or_without_a_tag() {
    let mut results = results(include_str!("cases/half-words-vi.jsonl"));
    assert_eq!(labels("Tân Lộc", &results), ["an toàn thực phẩm", "ma túy"]);
    results.iter_mut().for_each(|result| result.language = None);
    assert_eq!(labels("Tân Lộc", &results), ["an toàn thực phẩm", "ma túy"]);
}

#[test]
fn whole_articles_are_read_around_the_query() {
    let results = results(include_str!("cases/query-far-down.jsonl"));
    let tree = LabelClusterer::new().label("Aerovex", &results).unwrap();
    assert_eq!(groups(&tree.clusters), [[0, 1, 2, 3], [4, 5, 6, 7]]);
    for cluster in &tree.clusters {
        let article = &results[cluster.members[0].result].snippet;
        assert!(article[article.find("Aerovex").unwrap()..].contains(&cluster.label), "{tree:?}");
    }
}

#[test]
fn the_query_is_found_in_another_case_or_form_but_not_inside_a_word() {
    let padding = "Sermons about Miranda fill the parish hall. ".repeat(30);
    let endings =
        ["IRAN sells saffron.", "Saffron is Iran's crop.", "Iranian carpets.", "Carpets of Iran."];
    let results = endings.map(|ending| SearchResult::new("", format!("{padding}{ending}")));
    let tree = LabelClusterer::new().label("iran", &results).unwrap();
    assert_eq!(groups(&tree.clusters), [[0, 1], [2, 3]]);
}

#[test]
fn keywords_have_no_half_name_and_no_verb() {
    let results = results(include_str!("cases/half-name.jsonl"));
    let titles = Vec::from_iter(results.iter().map(|result| result.title.as_str()));
    let mut keywords = LabelClusterer::new().keywords(&titles, None, 5);
    keywords.sort();
    assert_eq!(keywords, ["Senakar", "Sri Vela"]);
}
