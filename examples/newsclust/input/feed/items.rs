//! The items of RSS and the entries of Atom, read alike.

use anyhow::{Context, Result};
use newsclust::text::plain_text;
use newsclust::{Language, Timestamp};

use super::xml::{self, Content, Element, Xml, resolve};
use super::{Channel, Items};
use crate::input::Input;
use crate::intake::{Field, Key, Record, Slot, Value, dates, is_address};

/// The vocabularies that we read: our name for each, and parts of the addresses that it has had.
const NAMESPACES: [(&str, &[&str]); 6] = [
    ("atom", &["w3.org/2005/atom", "purl.org/atom"]),
    ("content", &["modules/content"]),
    ("dc", &["purl.org/dc/"]),
    ("media", &["yahoo.com/mrss"]),
    ("itunes", &["itunes.com/dtds"]),
    (
        "rss",
        &[
            "purl.org/rss/1.0",
            "userland.com/rss",
            "netscape.com/rdf",
            "harvard.edu/rss",
            "harvard.edu/tech/rss",
        ],
    ),
];

/// Each field's elements, the preferred first.
const ELEMENTS: [(Field, &str); 7] = [
    (Field::Id, "rss:guid atom:id"),
    (Field::Title, "rss:title atom:title dc:title media:title itunes:title"),
    (
        Field::Body,
        "content:encoded atom:content rss:description atom:summary dc:description dc:abstract \
         media:description itunes:summary",
    ),
    (
        Field::Time,
        "rss:pubdate atom:published atom:issued dc:date dc:issued dc:created atom:created \
         atom:updated atom:modified dc:modified",
    ),
    (Field::Source, "rss:source atom:source"),
    (Field::Url, "rss:link atom:link"),
    (Field::Lang, "dc:language"),
];
/// The elements that the release with snapshot format 1 read, as they are written.
const FORMER_IN_RSS: &str =
    "guid title content:encoded description pubDate dc:date source link dc:language";
const FORMER_IN_ATOM: &str = "id title content summary published updated source link";
/// The elements that say when an item, or else its whole feed, was last changed.
const REVISED: [&str; 4] = ["atom:updated", "atom:modified", "dc:modified", "rss:lastbuilddate"];
/// Ranks a value after every element.
const LAST: u16 = 100;

/// An error means that this is no feed. One that breaks off keeps the items that were whole.
pub fn read(text: &str, input: &Input) -> Result<(Channel, Items)> {
    const NO_FEED: &str = "it is XML or HTML, but not an RSS or Atom feed";
    let text = xml::escape_bare_brackets(text);
    let mut xml = Xml::new(&text);
    let root = xml.root().context(NO_FEED)?;
    let name = root.name().1.to_lowercase();
    ["rss", "rdf", "feed"].contains(&&*name).then_some(()).context(NO_FEED)?;
    let mut feed = Feed {
        input,
        is_atom: name == "feed",
        channel: Channel { language: language(&root), ..Channel::default() },
        home: None,
        revised: None,
        items: Items::default(),
    };
    feed.items.break_off = feed.read_channel(&mut xml, &root, false).err();
    let Feed { channel, home, revised, mut items, .. } = feed;
    let base = [&channel.address, &home].into_iter().flatten().find(|it| is_address(it));
    for row in &mut items.rows {
        row.revised = row.revised.or(revised);
        // `www.a.example/1` lacks only its scheme.
        if let Some(url) = row.article.url.as_mut().filter(|url| !url.starts_with("www.")) {
            *url = resolve(base.map(String::as_str), url);
        }
    }
    Ok((channel, items))
}

struct Feed<'a> {
    input: &'a Input,
    is_atom: bool,
    channel: Channel,
    /// The site's address.
    home: Option<String>,
    revised: Option<Timestamp>,
    items: Items,
}

/// An item that is being read.
struct Item {
    record: Record<'static>,
    revised: Option<Timestamp>,
    /// Whether its guid is the article's address, if it looks like one.
    is_permalink: bool,
    has_link: bool,
}

impl Feed<'_> {
    /// A name such as `dc:date`, whatever prefix the feed has chosen.
    fn name(&self, element: &Element) -> String {
        let (prefix, local) = element.name();
        let address = element.namespace().map(str::to_lowercase);
        let has = |part: &&str| address.as_ref().is_some_and(|address| address.contains(part));
        let known = NAMESPACES.iter().find(|(_, parts)| address.is_some() && parts.iter().any(has));
        let vocabulary = match (known, prefix) {
            (Some(&(name, _)), _) => name,
            (None, "") if self.is_atom => "atom",
            (None, "") => "rss",
            // A prefix that was never declared is most likely the usual one.
            (None, prefix) if address.is_none() => prefix.trim_end_matches("terms"),
            (None, _) => "",
        };
        [vocabulary, ":", &local.to_ascii_lowercase()].concat()
    }

    /// RSS 2 has its items inside `<channel>`, RSS 1 beside it, and Atom has no such element.
    fn read_channel(&mut self, xml: &mut Xml<'_>, parent: &Element, is_inner: bool) -> Result<()> {
        xml.children(parent, |xml, element| {
            let name = self.name(&element);
            match &*name {
                "rss:channel" if !is_inner => return self.read_channel(xml, &element, true),
                "rss:item" | "atom:entry" => return self.read_item(xml, &element),
                _ => {}
            }
            let text = xml.content(&element, false)?.outer_text.trim().to_owned();
            let href = element.attribute("href");
            match (&*name, element.attribute("rel")) {
                ("rss:title" | "atom:title", _) if element.name().0.is_empty() => {
                    self.channel.title = text;
                }
                ("rss:link", _) if !text.is_empty() => {
                    self.home = Some(text.clone());
                    self.channel.site = text;
                }
                ("atom:id", _) if self.is_atom => self.channel.site = text,
                ("atom:link", Some("self")) if self.channel.address.is_none() => {
                    self.channel.address = href.map(str::to_owned);
                }
                ("atom:link", None | Some("alternate")) => self.home = href.map(str::to_owned),
                ("rss:language" | "dc:language", _) => {
                    self.channel.language = Language::from_tag(&text);
                }
                (name, _) if REVISED.contains(&name) => self.revised = self.time(&text),
                _ => {}
            }
            Ok(())
        })
    }

    fn read_item(&mut self, xml: &mut Xml<'_>, element: &Element) -> Result<()> {
        let record = Record::new(&self.input.rules);
        let mut item = Item { record, revised: None, is_permalink: true, has_link: false };
        xml.children(element, |xml, child| match &*self.name(&child) {
            "media:group" | "media:content" => {
                xml.children(&child, |xml, child| self.read_field(xml, &child, &mut item))
            }
            _ => self.read_field(xml, &child, &mut item),
        })?;
        let row = self.items.push(&mut item.record, self.input);
        row.revised = item.revised;
        row.article
            .url
            .take_if(|url| !item.is_permalink && !item.has_link && *url == row.article.id);
        Ok(())
    }

    fn read_field(&mut self, xml: &mut Xml<'_>, element: &Element, item: &mut Item) -> Result<()> {
        let name = self.name(element);
        let kind = element.attribute("type").unwrap_or_default().to_lowercase();
        let content = if name == "atom:source" {
            self.source_title(xml, element)?
        } else {
            xml.content(element, kind.contains("xhtml"))?
        };
        let mut text = content.html.trim().to_owned();
        self.offer_chosen(element, &text, item);
        let slot = ELEMENTS.iter().find_map(|&(field, names)| {
            let rank = names.split(' ').position(|known| known == name)? as u16;
            Some(Slot { field, rank: rank + 1, was_read: false })
        });
        let Some(mut slot) = slot else { return Ok(()) };
        // Atom has a link in `href`, and RSS has a source with no name in `url`.
        let is_other_link = element.attribute("rel").is_some_and(|rel| rel != "alternate");
        let attribute = match slot.field {
            Field::Url if is_other_link => return Ok(()),
            Field::Url => element.attribute("href"),
            Field::Source => element.attribute("url"),
            _ => None,
        };
        let attribute = attribute.filter(|_| text.is_empty()).map(str::to_owned);
        self.offer_former(element, slot, attribute.as_deref(), &content, item);
        text = attribute.unwrap_or(text);

        match slot.field {
            Field::Id
                if element
                    .attribute("isPermaLink")
                    .is_some_and(|it| it.eq_ignore_ascii_case("false")) =>
            {
                item.is_permalink = false;
            }
            Field::Title if name == "atom:title" && !kind.contains("html") && !content.has_tags => {
                text = escaped(text);
            }
            Field::Body if !is_text(element, &kind) => return Ok(()),
            Field::Time => {
                let time = self.time(&text);
                item.revised = item.revised.or(time.filter(|_| REVISED.contains(&&*name)));
                // A date that cannot be read gives way to any that can.
                slot.rank += if time.is_none() { LAST } else { 0 };
                // Reading it again as a number is quicker.
                let seconds = time.map(|time| time.unix_seconds() as f64);
                if let Some(seconds) = seconds.filter(|&it| dates::plain_unix_seconds(it).is_some())
                {
                    item.record.offer(slot, Value::Number(seconds));
                    return Ok(());
                }
            }
            Field::Url if !text.is_empty() => {
                text = resolve(element.base.as_deref(), &text);
                item.has_link = true;
            }
            _ => {}
        }
        if let Some(tag) =
            element.language.as_deref().filter(|_| slot.field.is_text() && !text.is_empty())
        {
            // The body is the larger part of the text.
            let rank = LAST + u16::from(slot.field == Field::Title);
            let slot = Slot { field: Field::Lang, rank, was_read: false };
            item.record.offer(slot, Value::Text(tag.to_owned().into()));
        }
        item.record.offer(slot, Value::Text(text.into()));
        Ok(())
    }

    /// Offers the value that the release with snapshot format 1 read. See `Row::former`.
    fn offer_former(
        &self,
        element: &Element,
        slot: Slot,
        attribute: Option<&str>,
        content: &Content,
        item: &mut Item,
    ) {
        let tags = if self.is_atom { FORMER_IN_ATOM } else { FORMER_IN_RSS };
        if !self.input.rules.is_continued || tags.split(' ').all(|tag| tag != element.tag) {
            return;
        }
        let text = match content {
            _ if !self.is_atom => &content.outer_text,
            Content { source, .. } if !source.is_empty() => source,
            Content { html, .. } => html,
        };
        let value = |text: &str| Value::Text(text.to_owned().into());
        item.record.offer_former(slot, value(attribute.unwrap_or(text)));
        if let Some(tag) =
            element.attribute("xml:lang").filter(|_| slot.field == Field::Title && self.is_atom)
        {
            item.record.offer_former(Slot { field: Field::Lang, ..slot }, value(tag));
        }
    }

    /// A flag such as `--source-field dc:creator` names an element, which then comes first.
    fn offer_chosen(&mut self, element: &Element, text: &str, item: &mut Item) {
        let names = &self.input.names;
        if names.chosen().is_empty() {
            return;
        }
        let slot =
            |name| names.key(&Key::default(), name).slot.filter(|it| names.is_chosen(it.field));
        if let Some(slot) = slot(&element.tag).or_else(|| slot(element.name().1)) {
            self.items.present[slot.field as usize] = true;
            item.record
                .offer(Slot { was_read: false, ..slot }, Value::Text(text.to_owned().into()));
        }
    }

    /// Atom's `<source>` describes the feed that an entry was copied from.
    fn source_title(&self, xml: &mut Xml<'_>, source: &Element) -> Result<Content> {
        let mut title = Content::default();
        xml.children(source, |xml, child| {
            let content = xml.content(&child, false)?;
            if self.name(&child) == "atom:title" {
                title = content;
            }
            Ok(())
        })?;
        Ok(title)
    }

    fn time(&self, text: &str) -> Option<Timestamp> {
        dates::parse(text, &self.input.rules).ok().flatten()
    }
}

fn language(element: &Element) -> Option<Language> {
    Language::from_tag(element.language.as_deref()?)
}

/// Atom's content may be of any media type, such as a picture in base64.
fn is_text(element: &Element, kind: &str) -> bool {
    let is_textual = !kind.contains('/') || kind.starts_with("text/") || kind.ends_with("xml");
    is_textual && element.attribute("mode") != Some("base64")
}

/// Keeps a plain title that is about tags as it is. The library undoes up to two rounds of
/// escaping, and after only one it would take the tags for markup.
fn escaped(text: String) -> String {
    let looks_like_html = text.contains('<') && plain_text(&text) != text;
    if looks_like_html { text.replace('<', "&amp;lt;") } else { text }
}
