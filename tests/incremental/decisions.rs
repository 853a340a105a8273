//! What the default policy makes of small made-up feeds.

use newsclust::incremental::{Adaptive, Evidence, JoinPolicy};
use newsclust::text::Analyzer;
use newsclust::{Document, IncrementalClusterer, Language, SourceId, Timestamp};

use crate::{document, groups, place, synthetic};

/// A story's letter, a title and a body.
type Report<'a> = (char, &'a str, &'a str);

const TOWN_NEWS: [Report; 12] = [
    (
        'a',
        "Ferry strike halts crossings to Velmora",
        "Ferry crews walked out over pay on Monday, halting all crossings to the island of Velmora.",
    ),
    (
        'b',
        "Rare comet visible this weekend",
        "Astronomers say comet Halvik will be bright enough to see without a telescope after sunset.",
    ),
    (
        'a',
        "Velmora cut off as ferry crews strike",
        "Islanders were stranded after a pay dispute stopped ferries. The union says the strike will go on.",
    ),
    (
        'c',
        "Central bank raises interest rates",
        "The central bank lifted its main interest rate by a quarter point to curb inflation.",
    ),
    (
        'b',
        "How to see comet Halvik",
        "Look west after sunset. The comet needs no telescope, astronomers advise.",
    ),
    (
        'd',
        "Museum recovers stolen painting",
        "Police found the painting, stolen from the Orsk Museum in May, in a farmhouse attic.",
    ),
    (
        'c',
        "Rates go up again as inflation persists",
        "Borrowers face higher payments after the central bank raised interest rates.",
    ),
    (
        'a',
        "Union and ferry firm to meet over strike",
        "Talks on pay begin tomorrow, with Velmora crossings still suspended.",
    ),
    (
        'e',
        "Bakery wins national bread prize",
        "A village bakery took first place for its rye sourdough.",
    ),
    (
        'd',
        "Stolen Orsk painting found in attic",
        "The museum thanked police for recovering the work from a farmhouse.",
    ),
    (
        'c',
        "Bank lifts rate by quarter point",
        "The central bank cited stubborn inflation in raising interest rates.",
    ),
    (
        'b',
        "Comet Halvik draws crowds of stargazers",
        "Astronomers set up telescopes in parks to show the comet at sunset.",
    ),
];

fn assert_grouped(reports: &[Report]) {
    let documents = Vec::from_iter(reports.iter().map(|&(_, title, body)| document(title, body)));
    let expected = newsclust::Clustering::from_labels(reports.iter().map(|report| Some(report.0)));
    assert_eq!(
        groups(&IncrementalClusterer::new(), &documents),
        expected.clusters(),
        "{reports:#?}"
    );
}

#[test]
fn a_first_small_feed_is_grouped_exactly() {
    for size in [0, 1, 2, 5, 12] {
        assert_grouped(&TOWN_NEWS[..size]);
    }
    for (position, &first) in TOWN_NEWS.iter().enumerate() {
        TOWN_NEWS[position + 1..].iter().for_each(|&second| assert_grouped(&[first, second]));
    }
    let headlines = TOWN_NEWS.map(|(story, title, _)| (story, title, ""));
    assert_grouped(&headlines[..5]);
}

/// Two events that one template reports, then another outlet's report of each.
const TEMPLATES: [[Report; 4]; 4] = [
    [
        (
            'a',
            "Magnitude 5.8 earthquake strikes near Tarvos",
            "A magnitude 5.8 earthquake struck 40 km north of Tarvos in Kelmar on Tuesday, the geological survey said. There were no immediate reports of damage or injuries.",
        ),
        (
            'b',
            "Magnitude 6.4 earthquake strikes near Ombria",
            "A magnitude 6.4 earthquake struck 15 km south of Ombria in Sudane on Tuesday, the geological survey said. There were no immediate reports of damage or injuries.",
        ),
        (
            'a',
            "Quake of 5.8 rattles Tarvos",
            "Residents of Tarvos, in northern Kelmar, ran outdoors when a 5.8 earthquake shook the town.",
        ),
        (
            'b',
            "Strong 6.4 earthquake felt in Ombria",
            "Buildings swayed in Ombria, the capital of Sudane, during a magnitude 6.4 tremor.",
        ),
    ],
    [
        (
            'a',
            "Dunmere beat Harlow 2-1",
            "A late goal from Pavel Orsk gave Dunmere a 2-1 win over Harlow in the league on Saturday. The victory lifts Dunmere up the table, while Harlow stay near the bottom.",
        ),
        (
            'b',
            "Kestrin beat Aldby 4-3",
            "A late goal from Juno Marr gave Kestrin a 4-3 win over Aldby in the league on Saturday. The victory lifts Kestrin up the table, while Aldby stay near the bottom.",
        ),
        (
            'a',
            "Orsk strikes late as Dunmere sink Harlow",
            "Striker Pavel Orsk scored in the last minute for Dunmere against Harlow.",
        ),
        (
            'b',
            "Marr settles thriller for Kestrin",
            "Winger Juno Marr scored the winner as Kestrin edged Aldby 4-3.",
        ),
    ],
    [
        (
            'a',
            "Norvik reports third-quarter earnings",
            "Shares rose after Norvik Steel reported third-quarter net income of $412 million, or 87 cents a share, beating analysts' estimates. Revenue at Norvik rose 12 percent.",
        ),
        (
            'b',
            "Calloway reports third-quarter earnings",
            "Shares rose after Calloway Foods reported third-quarter net income of $95 million, or 31 cents a share, beating analysts' estimates. Revenue at Calloway rose 4 percent.",
        ),
        (
            'a',
            "Profit jumps at Norvik Steel",
            "Strong demand lifted quarterly profit at Norvik Steel to $412 million, with revenue up 12 percent.",
        ),
        (
            'b',
            "Calloway Foods tops forecasts",
            "Snack maker Calloway Foods earned $95 million, or 31 cents a share, in the quarter.",
        ),
    ],
    [
        (
            'a',
            "Man wounded in Eastbrook shooting",
            "Police say a 34-year-old man was shot and wounded on Alder Street in Eastbrook late on Friday. He was taken to hospital in stable condition. No arrests have been made.",
        ),
        (
            'b',
            "Man wounded in Fallowmere shooting",
            "Police say a 22-year-old man was shot and wounded on Quarry Avenue in Fallowmere late on Friday. He was taken to hospital in stable condition. No arrests have been made.",
        ),
        (
            'a',
            "Eastbrook police seek gunman",
            "Detectives in Eastbrook are looking for whoever shot a man, 34, on Alder Street.",
        ),
        (
            'b',
            "Gunfire on Quarry Avenue injures one",
            "A man, 22, is recovering after being shot on Quarry Avenue, police in Fallowmere said.",
        ),
    ],
];

#[test]
fn events_reported_from_one_template_stay_apart() {
    for reports in TEMPLATES {
        assert_grouped(&reports[..2]);
        assert_grouped(&reports.map(|(story, title, _)| (story, title, ""))[..2]);
        assert_grouped(&reports);
        assert_grouped(&[&TOWN_NEWS.map(|(story, title, body)| (story.to_ascii_uppercase(), title, body))[..], &reports].concat());
    }
}

#[test]
fn names_that_a_template_always_has_do_not_join_its_reports() {
    let report = |team: &str| {
        format!(
            "A late winner for {team} made it 2-1 at the Ostrava Telekom Arena, Statzone data showed."
        )
    };
    let (first, second) = (report("Dunmere"), report("Kestrin"));
    assert_grouped(&[
        ('a', "Dunmere win 2-1 in top league", &first),
        ('b', "Kestrin win 2-1 in top league", &second),
    ]);
}

/// Their titles vary and their figures often agree, so only the firms' names tell them apart.
#[test]
fn one_wires_notices_of_many_firms_do_not_gather() {
    let (_, news) = synthetic(200);
    let mut clusterer = IncrementalClusterer::builder().build().unwrap();
    news.iter().for_each(|document| _ = place(&mut clusterer, document));
    let firms = ["Peska", "Tarn", "Ovri", "Quel", "Brano", "Ystra"].into_iter();
    let firms = firms.flat_map(|it| ["mont", "vik", "dale", "rix"].map(|end| format!("{it}{end}")));
    let notices = firms.enumerate().map(|(n, firm)| {
        let title = ["Group fixes coupon", "Group note rate reset", "Group bond interest"][n % 3];
        let (rate, month) = (["five", "six", "nine", "ten"][n / 2 % 4], ["June", "July"][n % 2]);
        let body = format!("Cpn {rate} pc, was {rate} pc. Due {month}, books close in May.");
        document(&format!("{firm} {title}"), &body).source(SourceId::of("Wire"))
    });
    let ids = Vec::from_iter(notices.map(|notice| place(&mut clusterer, &notice).0));
    let mut clusters = Vec::from_iter(ids.into_iter().map(|id| clusterer.cluster_of(id)));
    clusters.sort_unstable();
    assert!(clusters.chunk_by(PartialEq::eq).all(|same| same.len() <= 3), "{clusters:?}");
}

#[test]
fn one_shared_name_is_no_event() {
    assert_grouped(&[
        ('a', "Storm closes Velmora harbour", ""),
        ('b', "Velmora library lends tools and ladders", ""),
    ]);
    assert_grouped(&[
        ('a', "Wheat harvest in the United States beats forecasts", ""),
        ('b', "Measles returns to United States schools", ""),
        ('c', "United States swimmer retires", ""),
    ]);
}

#[test]
fn a_round_up_does_not_merge_its_stories() {
    let items =
        [0, 1, 3].map(|position| format!("{}. {}", TOWN_NEWS[position].1, TOWN_NEWS[position].2));
    for at in 0..=TOWN_NEWS.len() {
        let mut documents = Vec::from_iter(TOWN_NEWS.map(|(_, title, body)| document(title, body)));
        documents.insert(at, document("Morning briefing", &items.join("\n")));
        let mut stories = TOWN_NEWS.map(|report| Some(report.0)).to_vec();
        stories.insert(at, None);
        for group in groups(&IncrementalClusterer::new(), &documents) {
            let mut told = Vec::from_iter(group.iter().filter_map(|&position| stories[position]));
            told.dedup();
            assert!(told.len() <= 1, "round-up at {at}: {told:?}");
        }
    }
}

fn on_hour(document: Document, hour: usize) -> Document {
    document.published(Timestamp::from_unix_seconds(1_800_000_000 + 3_600 * hour as i64))
}

#[test]
fn a_saga_does_not_chain_into_one_story() {
    // Each report shares most of its words with the one before, and only the subject with the first.
    let word = |number: usize| {
        String::from_iter(
            [number / 26, number % 26, 23].map(|letter| char::from(b'a' + letter as u8)),
        )
    };
    let report = |number: usize| {
        let body = Vec::from_iter((number..number + 20).map(word)).join(" ");
        on_hour(document("Inquiry", &body), 6 * number)
    };
    let found = groups(&IncrementalClusterer::new(), &Vec::from_iter((0..240).map(report)));
    assert!(
        found.iter().all(|group| group.len() <= 60),
        "{:?}",
        Vec::from_iter(found.iter().map(Vec::len))
    );
    assert!(found.len() <= 80, "{found:?}");
}

#[test]
fn a_feed_that_is_all_one_story_stays_one() {
    let reports = TOWN_NEWS.iter().filter(|report| report.0 == 'c').cycle().take(60).enumerate();
    let documents =
        reports.map(|(number, (_, title, body))| on_hour(document(title, body), 6 * number));
    let found = groups(&IncrementalClusterer::new(), &Vec::from_iter(documents));
    assert!(found.len() == 1, "{found:?}");
}

#[test]
fn one_text_that_fills_the_stream_is_one_story() {
    let source = newsclust::SourceId::of("Coast Post");
    let report = on_hour(document(TOWN_NEWS[0].1, "").source(source), 0);
    assert_eq!(groups(&IncrementalClusterer::new(), &vec![report; 3_000]).len(), 1);
}

#[test]
fn the_same_headline_a_year_later_is_another_story() {
    let report = |hour| on_hour(document("Velmora marathon draws record crowd", ""), hour);
    let again = on_hour(document("Runners brave rain in Velmora marathon", ""), 365 * 24);
    assert_eq!(
        groups(&IncrementalClusterer::new(), &[report(0), report(2), again]),
        [vec![0, 1], vec![2]]
    );
}

#[test]
fn a_rare_languages_common_words_do_not_count_as_rare() {
    // Esperanto has no stop list here, so only its own counts can show that these words are common.
    let (_, mut documents) = synthetic(1_000);
    let mut analyzer = Analyzer::new();
    documents.extend((b'a'..=b'z').map(char::from).map(|letter| {
        let topic = Vec::from_iter(
            ["hom", "urb", "lok", "temp", "afer", "labor", "viv", "ter"]
                .map(|root| format!("{root}{letter}o")),
        );
        analyzer
            .analyze(
                "",
                &format!("la kaj estas de en {}", topic.join(" ")),
                Language::from_tag("eo"),
            )
            .unwrap()
    }));
    let found = groups(&IncrementalClusterer::new(), &documents);
    assert!(
        (1_022..1_026).all(|position| found.contains(&vec![position])),
        "{:?}",
        &found[found.len() - 9..]
    );
}

#[test]
fn granularity_moves_one_way() {
    let (_, documents) = synthetic(500);
    let counts = [0.0, 0.25, 0.5, 0.75, 1.0].map(|granularity| {
        groups(
            &IncrementalClusterer::builder().granularity(granularity).build().unwrap(),
            &documents,
        )
        .len()
    });
    assert!(counts.is_sorted_by(|finer, broader| finer > broader), "{counts:?}");
}

/// In a crowd, some big story always looks a little like a new event's first report.
#[test]
fn size_alone_wins_no_document_in_a_crowd() {
    let joins = |(live_documents, live_clusters), cosine, best_cosine| {
        let mut evidence = Evidence::default();
        (evidence.cluster.size, evidence.cluster.cohesion) = (300, 0.2);
        (evidence.likeness.cosine, evidence.median_cosine) = (cosine, cosine);
        (evidence.best_cosine, evidence.background) = (best_cosine, 0.13);
        (evidence.shared_terms, evidence.terms, evidence.live_documents) = (5, 21, live_documents);
        (evidence.live_clusters, evidence.live_in_language) = (live_clusters, live_documents);
        (evidence.likeness.name_cosine, evidence.likeness.ordinary_cosine) = (cosine, cosine);
        (evidence.log_holders, evidence.echo, evidence.repeated_share) = (5.0, 0.8, 0.9);
        (evidence.phrase.cosine, evidence.member_terms) = (0.3 * best_cosine, 21.0);
        // About the median at this cosine, in a dense stream.
        evidence.surprise = 60.0 * cosine;
        Adaptive::default().score(&evidence) > Adaptive::default().threshold()
    };
    assert!(joins((50_000, 500), 0.12, 0.25));
    for crowd in [(50_000, 25_000), (1_000_000, 600_000)] {
        assert!(!joins(crowd, 0.08, 0.19));
        assert!(joins(crowd, 0.2, 0.4));
    }
}
