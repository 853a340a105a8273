//! Saved RSS and Atom feeds.

use anyhow::{Result, anyhow, bail};
use atom_syndication::{Entry, Link};
use memchr::{memchr_iter, memmem};

use super::fields::{Field, Slot};
use super::record::{Feed, Record, Value};

/// A feed, and a record for each of its items. `is_decoded` says that `--encoding` was applied.
pub fn read(file: &[u8], is_decoded: bool) -> Result<(Feed, Vec<Record<'static>>)> {
    let xml = without_stale_declaration(file.trim_ascii_start(), is_decoded);
    // The parsers' errors have no position, but what they leave unread shows where they stopped.
    let line = |unread: &[u8]| 1 + memchr_iter(b'\n', &file[..file.len() - unread.len()]).count();
    let (mut as_rss, mut as_atom) = (xml, xml);
    match rss::Channel::read_from(&mut as_rss) {
        Ok(channel) => Ok(from_rss(channel)),
        Err(rss::Error::InvalidStartTag) => match atom_syndication::Feed::read_from(&mut as_atom) {
            Ok(feed) => Ok(from_atom(feed)),
            Err(atom_syndication::Error::InvalidStartTag) => {
                bail!("it is XML or HTML, but not an RSS or Atom feed")
            }
            Err(error) => Err(anyhow!("invalid Atom near line {}: {error}", line(as_atom))),
        },
        Err(error) => Err(anyhow!("invalid RSS near line {}: {error}", line(as_rss))),
    }
}

/// The parser follows the declared encoding, which would decode a decoded file a second time.
fn without_stale_declaration(xml: &[u8], is_decoded: bool) -> &[u8] {
    let end = memmem::find(xml, b"?>").filter(|_| xml.starts_with(b"<?xml"));
    let (declaration, rest) = xml.split_at(end.map_or(0, |end| end + 2));
    let was_utf_16 = memmem::find(&declaration.to_ascii_lowercase(), b"utf-16").is_some();
    if is_decoded || was_utf_16 { rest } else { xml }
}

fn from_rss(channel: rss::Channel) -> (Feed, Vec<Record<'static>>) {
    let links = channel.extensions.values().filter_map(|elements| elements.get("link")).flatten();
    let own_address = links
        .filter(|link| link.attrs.get("rel").is_some_and(|rel| rel == "self"))
        .find_map(|link| link.attrs.get("href").cloned());
    let identity = own_address.unwrap_or(channel.link + &channel.title);
    let item = |item: rss::Item| {
        let dublin_core = item.dublin_core_ext.unwrap_or_default();
        record([
            (Field::Id, item.guid.map(|guid| guid.value)),
            (Field::Title, item.title),
            (Field::Body, item.content.or(item.description)),
            (Field::Time, item.pub_date.or(dublin_core.dates.into_iter().next())),
            (Field::Source, item.source.map(|source| source.title.unwrap_or(source.url))),
            (Field::Url, item.link),
            (Field::Lang, dublin_core.languages.into_iter().next()),
        ])
    };
    (
        Feed::new(&identity, channel.language.as_deref()),
        channel.items.into_iter().map(item).collect(),
    )
}

fn from_atom(feed: atom_syndication::Feed) -> (Feed, Vec<Record<'static>>) {
    let address = |links: Vec<Link>, rel| links.into_iter().find(|link| link.rel == rel);
    let entry = |entry: Entry| {
        // An entry that lacks the required `updated` is given the start of 1970.
        let updated = Some(entry.updated).filter(|time| time.timestamp() != 0);
        let content = entry.content.and_then(|content| content.value);
        record([
            (Field::Id, Some(entry.id)),
            (Field::Title, Some(entry.title.value)),
            (Field::Body, content.or(entry.summary.map(|summary| summary.value))),
            (Field::Time, entry.published.or(updated).map(|time| time.to_rfc3339())),
            (Field::Source, entry.source.map(|source| source.title.value)),
            (Field::Url, address(entry.links, "alternate").map(|link| link.href)),
            (Field::Lang, entry.title.lang),
        ])
    };
    let identity =
        address(feed.links, "self").map_or(feed.id + &feed.title.value, |link| link.href);
    (Feed::new(&identity, feed.lang.as_deref()), feed.entries.into_iter().map(entry).collect())
}

fn record(values: [(Field, Option<String>); 7]) -> Record<'static> {
    let mut record = Record::default();
    for (field, value) in values {
        record.offer(Slot { field, rank: 0 }, Value::Text(value.unwrap_or_default().into()));
    }
    record
}
