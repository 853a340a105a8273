//! Which articles are from one publisher.

use newsclust::tracker::{Article, StoryTracker};

use crate::support::{BANK, FERRY, add, day};

/// How many publishers a story has whose reports have these sources and URLs.
fn publishers(reports: &[(&str, &str)]) -> usize {
    let mut tracker = StoryTracker::new();
    let report = |(&(source, url), title): (&(&str, &str), &str)| {
        add(&mut tracker, Article::new(title, title).source(source).url(url))
    };
    let stories = Vec::from_iter(reports.iter().zip(FERRY).map(report));
    stories.iter().for_each(|&story| drop(tracker.merge(story, stories[0]).unwrap()));
    let story = tracker.story(stories[0]).unwrap();
    assert_eq!(story.source_count(), story.independent_source_count());
    story.source_count()
}

#[test]
fn hosts_follow_the_public_suffix_list_and_blog_platforms() {
    let cases = [
        ("a.in.ua/1", "b.in.ua/2", 2),
        ("world.coast.com.br/1", "www.coast.com.br/2", 1),
        ("coast.co.uk/1", "coast.co.za/2", 2),
        ("bücher.example/1", "XN--BCHER-KVA.example/2", 1),
        ("furrow.github.io/1", "tide.github.io/2", 2),
        ("furrow.blogspot.co.uk/1", "tide.blogspot.co.uk/2", 2),
        ("furrow.substack.com/p/1", "tide.substack.com/p/2", 2),
        ("furrow.wordpress.com/1", "files.furrow.wordpress.com/2", 1),
        ("furrow.wordpress.com/1", "furrow.substack.com/2", 2),
        ("medium.com/@furrow/1", "medium.com/@tide/2", 2),
        ("medium.com/@furrow/1", "medium.com/@Furrow/2", 1),
        ("192.0.2.1/1", "198.51.2.1/2", 2),
    ];
    for (first, second, expected) in cases {
        let urls = [first, second].map(|url| format!("https://{url}"));
        assert_eq!(publishers(&[("", &urls[0]), ("", &urls[1])]), expected, "{first} {second}");
    }
}

#[test]
fn names_on_their_own_site_are_one_publisher() {
    let cases = [
        ("heron.example", ["Heron World", "Heron Business", "Asia | The Heron"]),
        ("dailyheron.example", ["The Daily Heron: Sport", "Top Stories", ""]),
        ("thecourier.example", ["World news | The Courier", "Courier Money", "Business"]),
        ("cctimes.example", ["Cape Coast Times", "CCTimes > World", "cctimes.example"]),
        ("mwnews.example", ["Meridian Wire", "MW Energy", "https://www.mwnews.example"]),
    ];
    for (host, names) in cases {
        let urls = [1, 2, 3].map(|number| format!("https://{host}/{number}"));
        let reports = Vec::from_iter(names.into_iter().zip(urls.iter().map(String::as_str)));
        assert_eq!(publishers(&reports), 1, "{host}");
    }
}

#[test]
fn a_name_elsewhere_is_the_publisher_whose_site_has_that_name() {
    let elsewhere = |name| (name, "https://news.gather.example/articles/1");
    let cases = [
        [elsewhere("Meridian Wire"), ("", "https://www.meridianwire.example/2")],
        [elsewhere("Meridian Wire"), ("Meridian Wire Energy", "https://meridian-wire.example/2")],
        [elsewhere("The Daily Heron"), ("Daily Heron", "https://heron.example/2")],
        [("Daily Heron", ""), ("DAILY HERON", "https://heron.example/2")],
        [("Heron", "https://heron.com/1"), ("Heron", "https://heron.co.uk/2")],
    ];
    for [first, second] in cases {
        assert_eq!(
            [publishers(&[first, second]), publishers(&[second, first])],
            [1, 1],
            "{second:?}"
        );
    }
}

#[test]
fn aggregators_and_platforms_keep_the_publishers_that_they_name() {
    let cases = [
        ("news.gather.example", ["Daily Heron", "Coast Courier", "Upland News"]),
        ("blog.example", ["Furrow Blog", "Tide Blog", "Ostby Blog"]),
        ("quillpad.example", ["Furrow on Quillpad", "Tide on Quillpad", "Quillpad"]),
        ("medium.com/tag", ["Furrow - Medium", "Tide - Medium", "Ostby - Medium"]),
    ];
    for (site, names) in cases {
        let urls = [1, 2, 3].map(|number| format!("https://{site}/{number}"));
        let reports = Vec::from_iter(names.into_iter().zip(urls.iter().map(String::as_str)));
        assert_eq!(publishers(&reports), 3, "{site}");
    }
}

#[test]
fn one_newsrooms_feeds_rank_as_one_source() {
    let mut tracker = StoryTracker::new();
    let mut send = |title: &str, source: &str, host: &str| {
        let url = format!("https://{host}/{}", title.replace(' ', "-"));
        add(&mut tracker, Article::new(title, title).source(source).url(url).published(day(0.0)))
    };
    send(BANK[0], "Coast Courier", "coastcourier.example");
    let bank = send(BANK[1], "Upland Times", "uplandtimes.example");
    send(FERRY[0], "Heron World", "heron.example");
    send(FERRY[1], "Heron Business", "heron.example");
    send(FERRY[2], "Heron", "gather.example");
    assert_eq!(tracker.top(1)[0].id(), bank);
}
