//! The same articles read from every format, under the usual names.

use serde_json::{Value, json};

use crate::harness::{Folder, column, groups, lines};

const JSON_LINES: &str = r#"{"id": 1, "title": "Ferry \"Ayla\" aground; 40 rescued, crew safe", "body": "Lifeboats reached the ferry Ayla off Skerry.\n\nAll 40 were rescued.", "time": "2026-02-10T14:00:00Z", "source": "Café Post", "url": "https://a.example/1"}
{"id": 2, "title": "Bank raises interest rates", "body": "Borrowing will cost more.", "time": "2026-02-10T15:00:00Z", "source": "Ledger", "url": "https://b.example/2", "other": [{}]}

{"id": 3, "title": "Lifeboats called out", "body": "The ferry Ayla ran aground off Skerry and 40 were rescued.", "time": "2026-02-10T16:00:00Z", "source": "Wire", "url": "https://c.example/3"}"#;

const CSV: &str = r#"ID,Headline,Content,Published At,Publisher,Link
1,"Ferry ""Ayla"" aground; 40 rescued, crew safe","Lifeboats reached the ferry Ayla off Skerry.

All 40 were rescued.",2026-02-10 14:00,Café Post,https://a.example/1
2,Bank raises interest rates,Borrowing will cost more.,2026-02-10 15:00,Ledger,https://b.example/2
3,Lifeboats called out,The ferry Ayla ran aground off Skerry and 40 were rescued.,2026-02-10 16:00,Wire,https://c.example/3
"#;

const RSS: &str = r#"<?xml version="1.0"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Mix</title>
<item><guid>1</guid><title>Ferry &quot;Ayla&quot; aground; 40 rescued, crew safe</title>
<description><![CDATA[<p>Lifeboats reached the ferry Ayla off Skerry.</p><p>All 40 were rescued.</p>]]></description>
<pubDate>Tue, 10 Feb 2026 14:00:00 GMT</pubDate><source url="x">Café Post</source><link>https://a.example/1</link></item>
<item><guid>2</guid><title>Bank raises interest rates</title><description>Borrowing will cost more.</description>
<pubDate>Tue, 10 Feb 2026 16:00:00 +0100</pubDate><source url="x">Ledger</source><link>https://b.example/2</link></item>
<item><guid>3</guid><title>Lifeboats called out</title><description>Read on</description>
<content:encoded>The ferry Ayla ran aground off Skerry and 40 were rescued.</content:encoded>
<pubDate>10 Feb 2026 11:00 EST</pubDate><source url="x">Wire</source><link>https://c.example/3</link></item>
</channel></rss>"#;

fn rows() -> Vec<Value> {
    lines(&JSON_LINES.replace("\n\n", "\n"))
}

fn with_separator(separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(CSV.as_bytes());
    reader.records().for_each(|record| writer.write_record(&record.unwrap()).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, text.as_bytes()).unwrap();
    packed.finish().unwrap()
}

fn atom() -> String {
    let entry = |row: &Value| {
        let [title, body, time, source, url] =
            ["title", "body", "time", "source", "url"].map(|key| row[key].as_str().unwrap());
        format!(
            "<entry><id>{}</id><title>{title}</title><summary>{body}</summary><updated>{time}</updated>\
             <source><title>{source}</title></source><link rel='edit' href='x'/><link href='{url}'/></entry>",
            row["id"]
        )
    };
    let entries: String = rows().iter().map(entry).collect();
    format!("<feed xmlns='http://www.w3.org/2005/Atom'><id>urn:mix</id>{entries}</feed>")
}

fn json_feed() -> Value {
    let item = |row: &Value| {
        json!({"id": row["id"], "title": row["title"], "content_text": row["body"], "summary": "Read on",
               "date_published": row["time"], "url": row["url"], "source": {"name": row["source"]}})
    };
    let items: Vec<_> = rows().iter().map(item).collect();
    json!({"version": "https://jsonfeed.org/version/1.1", "title": "Mix", "items": items})
}

#[test]
fn every_format_gives_the_same_articles_and_stories() {
    const KEYS: [&str; 6] = ["id", "title", "body", "time", "source", "url"];
    let by_label = |cells: Vec<Value>| Value::from_iter((7..).map(|at| at.to_string()).zip(cells));
    let by_columns = |write: fn(Vec<Value>) -> Value| {
        Value::from_iter(KEYS.map(|key| (key, write(column(&rows(), key)))))
    };
    let cells = Vec::from_iter(rows().iter().map(|row| KEYS.map(|key| row[key].clone())));
    let hits = Vec::from_iter(rows().iter().map(|row| json!({"_id": row["id"], "_source": row})));
    let files: [(&str, Vec<u8>); 30] = [
        ("lines.jsonl", JSON_LINES.into()),
        ("bom-crlf.jsonl", format!("\u{feff}\r\n{}", JSON_LINES.replace('\n', "\r\n")).into()),
        ("old-mac.jsonl", JSON_LINES.replace('\n', "\r").into()),
        ("array.json", json!(rows()).to_string().into()),
        ("indented.json", format!("{:#}", json!(rows())).into()),
        ("objects.json", rows().iter().map(|row| format!("{row:#}\n")).collect::<String>().into()),
        ("answer.json", json!({"status": "ok", "articles": rows()}).to_string().into()),
        ("indented-answer.json", format!("{:#}", json!({"articles": rows()})).into()),
        ("data.json", json!({"meta": {"title": "x"}, "data": rows()}).to_string().into()),
        ("deep.json", json!({"tags": [], "reply": {"found": rows()}}).to_string().into()),
        (
            "pages.jsonl",
            rows()
                .iter()
                .map(|row| format!("{}\n", json!({"articles": [row]})))
                .collect::<String>()
                .into(),
        ),
        ("hits.json", json!({"hits": {"hits": hits}}).to_string().into()),
        ("columns.json", by_columns(by_label).to_string().into()),
        ("lists.json", by_columns(Value::from).to_string().into()),
        ("index.json", by_label(rows()).to_string().into()),
        ("split.json", json!({"columns": KEYS, "data": cells}).to_string().into()),
        ("lines.jsonl.gz", gzip(JSON_LINES)),
        ("table.csv.gz", gzip(CSV)),
        ("feed.gz", gzip(RSS)),
        ("plurals.csv", CSV.replace("Headline,Content", "Headlines,Bodies").into()),
        ("plain.csv", CSV.into()),
        ("no-extension", CSV.into()),
        ("titled.csv", format!("Summary\nMade on 10 February, by us\n,,\n\n{CSV},,,,,\n\n").into()),
        ("excel.csv", format!("\u{feff}{}", with_separator(b';').replace('\n', "\r\n")).into()),
        ("old-mac.csv", CSV.replace('\n', "\r").into()),
        ("unicode.txt", utf16(&format!("\u{feff}{}", with_separator(b'\t')))),
        ("feed.rss", RSS.into()),
        ("feed.atom", atom().into()),
        ("feed.json", json_feed().to_string().replace('/', "\\/").into()),
        ("indented-feed.json", format!("{:#}", json_feed()).into()),
    ];
    let rows = rows();
    for (name, contents) in files {
        let folder = Folder::with(name, contents);
        assert_eq!(groups(&folder.jsonl(&format!("stories {name}")), "story"), [0, 1, 0], "{name}");
        let articles = folder.articles(name);
        for key in ["title", "source", "url"] {
            assert_eq!(column(&articles, key), column(&rows, key), "{name}");
        }
        assert_eq!(column(&articles, "published"), [1770732000, 1770735600, 1770739200], "{name}");
    }
}

#[test]
fn a_headlines_opening_quote_does_not_swallow_the_rows_of_a_tsv() {
    let table = "id\ttitle\n1\t\"We will win, says coach\n2\t\"No\" wins the vote\n3\t\"A \"\"fine\"\" day\"\n";
    let titles = column(&Folder::with("a.tsv", table).articles("a.tsv"), "title");
    assert_eq!(titles, ["\"We will win, says coach", "\"No\" wins the vote", "A \"fine\" day"]);
}

#[test]
fn tsv_is_read_as_quoted_only_where_that_lines_up_more_rows() {
    let ids = |table: &str| {
        let ran = Folder::with("a.tsv", table).run("stories a.tsv --skip-bad-rows --format jsonl");
        column(&lines(&ran.stdout), "id")
    };
    assert_eq!(ids("id\ttitle\n1\t\"Two\nlines\"\n2\tOne\n"), ["1", "2"]);
    assert_eq!(ids("id\ttitle\n1\t\"We will win\nshort\n2\tOne\n3\tTwo\n"), ["1", "2", "3"]);
}

#[test]
fn a_single_column_keeps_its_commas() {
    let folder = Folder::with("a.csv", "Title\nQuake hits, 3 hurt\n\"Rates rise, again\"\n");
    assert_eq!(
        column(&folder.articles("a.csv"), "title"),
        ["Quake hits, 3 hurt", "Rates rise, again"]
    );
}

#[test]
fn flags_name_other_fields_in_place_of_the_usual_ones() {
    let folder = Folder::with("a.csv", "Key,id,Subject,title,Paper\nk1,9,Quake hits,Dr,Post\n");
    let article =
        &folder.articles("a.csv --id-field key --title-field SUBJECT --source-field Paper")[0];
    assert_eq!(
        [&article["id"], &article["title"], &article["source"]],
        ["k1", "Quake hits", "Post"]
    );
    folder.refuses("stories a.csv --time-field when", &["\"when\"", "--time-field"]);
}

#[test]
fn another_encoding_must_be_named() {
    let folder = Folder::with("a.csv", b"title\nCaf\xe9 closes\n");
    folder.refuses("stories a.csv", &["a.csv, line 2", "--encoding"]);
    assert_eq!(folder.articles("a.csv --encoding windows-1252")[0]["title"], "Café closes");
}

#[test]
fn numeric_ids_keep_every_digit() {
    let folder = Folder::with(
        "a",
        "{\"id\": 9007199254740993, \"title\": \"a\"}\n{\"id\": 7.0, \"title\": \"b\"}",
    );
    assert_eq!(column(&folder.jsonl("stories a"), "id"), ["9007199254740993", "7"]);
}

#[test]
fn a_derived_id_depends_on_the_article_and_not_on_its_row() {
    let folder = Folder::with("a.csv", "title,source\nQuake hits,Post\nQuake hits,Wire\n");
    folder.write("b.jsonl", r#"{"headline": "Quake hits", "publisher": "Wire"}"#);
    let ids = column(&folder.jsonl("stories a.csv"), "id");
    assert_ne!(ids[0], ids[1]);
    assert_eq!(folder.jsonl("stories b.jsonl")[0]["id"], ids[1]);
}

#[test]
fn an_articles_own_language_comes_before_the_flags() {
    let folder = Folder::with("a.csv", "title,lang\nTerremoto,pt-BR\nErdbeben,\n");
    assert_eq!(column(&folder.articles("a.csv --lang DE"), "language"), ["pt", "de"]);
}

#[test]
fn an_empty_file_gives_a_warning_and_no_stories() {
    for (name, contents) in
        [("a.jsonl", ""), ("a.csv", "\n"), ("b.csv", "title\n"), ("a.json", "[]")]
    {
        let ran = Folder::with(name, contents).run(&format!("stories {name} --format jsonl"));
        assert!(ran.succeeded && ran.stdout.is_empty(), "{name}");
        assert_eq!(ran.stderr, format!("warning: {name} has no articles\n"));
    }
}

#[test]
fn rows_without_text_give_a_warning_and_stand_alone() {
    let ran =
        Folder::with("a.csv", "id,title\n1,Quake\n2,\n3,\n").run("stories a.csv --format jsonl");
    assert_eq!(groups(&lines(&ran.stdout), "story"), [0, 1, 2]);
    assert!(
        ran.stderr.contains("empty title and body: 2, the first at a.csv, line 3"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_feeds_declared_encoding_is_followed() {
    let feed = |encoding| {
        format!(
            "<?xml version='1.0' encoding='{encoding}'?><rss><channel><item><title>Café</title></item></channel></rss>"
        )
    };
    let folder =
        Folder::with("a.xml", feed("ISO-8859-1").chars().map(|c| c as u8).collect::<Vec<_>>());
    folder.write("b.xml", utf16(&format!("\u{feff}{}", feed("UTF-16"))));
    for arguments in ["a.xml", "a.xml --encoding latin1", "b.xml"] {
        assert_eq!(folder.articles(arguments)[0]["title"], "Café", "{arguments}");
    }
}

#[test]
fn a_plural_yields_to_an_exact_name_and_is_no_json_key() {
    let folder = Folder::with("a.csv", "Titles,Headline\n3,Ferry aground\n");
    assert_eq!(column(&folder.articles("a.csv"), "title"), ["Ferry aground"]);
    folder.write("a.jsonl", r#"{"title": "Ferry aground", "links": [{}], "articles": []}"#);
    assert_eq!(column(&folder.articles("a.jsonl"), "title"), ["Ferry aground"]);
}

#[test]
fn a_refusal_says_what_to_mend() {
    for (contents, advice) in [
        ("Ferry aground\nBank raises rates\n".to_owned(), "the line `title`"),
        (json!({"data": [{"subject": "a"}]}).to_string(), "--title-field"),
    ] {
        Folder::with("news", contents).refuses("stories news", &[advice]);
    }
}

#[test]
fn miniflux_and_media_cloud_need_no_flag() {
    let (title, url, time) = ("Ferry aground", "https://a.example/1", "2026-02-10T14:00:00Z");
    let miniflux = json!({"total": 1, "entries": [{
        "id": 7, "feed_id": 2, "title": title, "url": url, "content": "<p>b</p>",
        "created_at": "2026-03-01T00:00:00Z", "published_at": time,
        "feed": {"id": 2, "title": "Heron", "category": {"id": 1, "title": "All"}},
    }]});
    let media_cloud = format!(
        "id,indexed_date,language,media_name,media_url,publish_date,title,url\n\
         7,2026-03-01,en,Heron,a.example,{time},{title},{url}\n"
    );
    for (name, contents) in [("a.json", miniflux.to_string()), ("a.csv", media_cloud)] {
        let article = &Folder::with(name, contents).articles(name)[0];
        let read = ["id", "title", "source", "url", "published"].map(|key| &article[key]);
        assert_eq!(json!(read), json!(["7", title, "Heron", url, 1_770_732_000]), "{name}");
    }
}

#[test]
fn a_flag_takes_a_path_or_a_feeds_element() {
    let row = json!({"title": "x", "news": {"head": {"en": "Quake"}}, "by": [{"org": "Post"}, {"org": "x"}]});
    let flags = "--title-field news.head.en --source-field by.0.org";
    let folder = Folder::with("a.json", row.to_string());
    folder.write("a.csv", "title,news.head.en,by.org\nx,Quake,Post\n");
    for name in ["a.json", "a.csv"] {
        let article = &folder.articles(&format!("{name} {flags}"))[0];
        assert_eq!([&article["title"], &article["source"]], ["Quake", "Post"], "{name}");
    }
    folder.write("a.xml", "<rss><item><title>a</title><dc:creator>Post</dc:creator></item></rss>");
    assert_eq!(folder.articles("a.xml --source-field dc:creator")[0]["source"], "Post");
    folder.refuses("stories a.xml --source-field author", &["--source-field"]);
}

#[test]
fn a_date_or_a_body_that_goes_unused_is_named() {
    let cases = [
        ("a.csv", "title,Datum\nQuake,10.02.2026\n", "--time-field \"Datum\""),
        ("a.jsonl", r#"{"title": "Quake", "meta": {"created": 1770732000}}"#, "\"meta.created\""),
        ("a.csv", "title,Story copy\nQuake,It struck at dawn\n", "--body-field \"Story copy\""),
    ];
    for (name, contents, advice) in cases {
        Folder::with(name, contents).warned_articles(name, advice);
    }
    Folder::with("a.csv", "title,views,section\nQuake,1770732000,World news\n").articles("a.csv");
}

#[test]
fn a_quoted_body_may_have_lines_with_commas_and_quotes() {
    let table = "id,body\n1,\"First, this\nthen, \"\"that\"\"\nand, last\"\n2,Next\n";
    assert_eq!(column(&Folder::with("a.csv", table).jsonl("stories a.csv"), "id"), ["1", "2"]);
    let table = "title,body,date\n\"Made 9,600 cars, down from\n11,500\",,2026-02-10\n";
    assert_eq!(Folder::with("a.csv", table).articles("a.csv").len(), 1);
    let table = "id,body,date\n1,\"One, two\nthree, four\",2026-02-10\n";
    assert_eq!(Folder::with("a.csv", table).articles("a.csv").len(), 1);
}
