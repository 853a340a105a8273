//! Finds the name that a site adds to its titles: "Port reopens - The Daily Tide".

use hashbrown::HashMap;

use super::SearchResult;
use crate::text::title::separators;
use crate::url::Url;

/// A longer part of a title is about the page.
const MAX_NAME_BYTES: usize = 48;

/// Each result's title without a first or last part that names its site, and the name in its host.
/// Such a part either spells the host, or ends different titles from one host.
pub(super) fn split_off_sites(results: &[SearchResult]) -> Vec<(&str, String)> {
    // With no address to go by, more titles must agree, since they may share a subject instead.
    let needed = |host: &str| if host.is_empty() { 3 } else { 2 };
    let urls = Vec::from_iter(results.iter().map(|result| Url::parse(&result.url)));
    let hosts = urls.iter().map(|url| url.as_ref().map_or("", |url| &*url.host));
    let titles = results.iter().map(|result| &*result.title);
    let parts =
        Vec::from_iter(titles.zip(hosts).map(|(title, host)| (title, host, split_tail(title))));
    let mut heads = HashMap::<(&str, &str), Vec<&str>>::new();
    for &(_, host, split) in &parts {
        if let Some((head, tail)) = split {
            let heads = heads.entry((host, tail)).or_default();
            if heads.len() < needed(host) && !heads.contains(&head) {
                heads.push(head);
            }
        }
    }
    let bare = parts.into_iter().zip(&urls).map(|((title, host, split), url)| {
        let title = split
            .filter(|&(_, tail)| spells(tail, host) || heads[&(host, tail)].len() == needed(host))
            .map_or(title, |(head, _)| head);
        let title = split_head(title)
            .filter(|&(head, _)| spells(head, host))
            .map_or(title, |(_, tail)| tail);
        (title, url.as_ref().map_or("", Url::owner).to_owned())
    });
    bare.collect()
}

fn split_tail(title: &str) -> Option<(&str, &str)> {
    let mark = separators(title).last()?;
    let (head, tail) = (title[..mark.start].trim_end(), title[mark.end..].trim());
    (tail.len() <= MAX_NAME_BYTES).then_some((head, tail))
}

fn split_head(title: &str) -> Option<(&str, &str)> {
    let parts = separators(title).next().map(|mark| (&title[..mark.start], &title[mark.end..]));
    // A colon more often follows a subject than a site, so it counts only here, where
    // the host must agree.
    let colon = title.contains(':').then(|| title.split_once(": ")).flatten();
    let parts = [parts, colon].into_iter().flatten();
    parts.min_by_key(|(head, _)| head.len()).filter(|(head, _)| head.len() <= MAX_NAME_BYTES)
}

/// Whether `name` is one of the host's labels, or is the host from that label on.
fn spells(name: &str, host: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    let mut rest = host;
    while let Some((label, after)) = rest.split_once('.') {
        if letters(name).eq(letters(label)) || letters(name).eq(letters(rest)) {
            return true;
        }
        rest = after;
    }
    false
}
