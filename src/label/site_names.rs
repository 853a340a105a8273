//! Finds the name that a site adds to its titles: "Port reopens - The Daily Tide".

use hashbrown::HashMap;

use super::SearchResult;
use crate::text::title::separators;

/// A longer part of a title is about the page.
const MAX_NAME_BYTES: usize = 48;

const MAX_HOST_BYTES: usize = 255;

/// Each result's title without a first or last part that names its site, and the name in its host.
/// Such a part either spells the host, or ends different titles from one host.
pub(super) fn split_off_sites(results: &[SearchResult]) -> Vec<(&str, &str)> {
    // With no address to go by, more titles must agree, since they may share a subject instead.
    let needed = |host: &str| if host.is_empty() { 3 } else { 2 };
    let parts: Vec<_> = results
        .iter()
        .map(|result| (&*result.title, host(&result.url), split_tail(&result.title)))
        .collect();
    let mut heads = HashMap::<(&str, &str), Vec<&str>>::new();
    for &(_, host, split) in &parts {
        if let Some((head, tail)) = split {
            let heads = heads.entry((host, tail)).or_default();
            if heads.len() < needed(host) && !heads.contains(&head) {
                heads.push(head);
            }
        }
    }
    let bare = parts.into_iter().map(|(title, host, split)| {
        let title = split
            .filter(|&(_, tail)| spells(tail, host) || heads[&(host, tail)].len() == needed(host))
            .map_or(title, |(head, _)| head);
        let title = split_head(title)
            .filter(|&(head, _)| spells(head, host))
            .map_or(title, |(_, tail)| tail);
        (title, site(host))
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
    let parts = [parts, title.split_once(": ")].into_iter().flatten();
    parts.min_by_key(|(head, _)| head.len()).filter(|(head, _)| head.len() <= MAX_NAME_BYTES)
}

fn host(url: &str) -> &str {
    let rest = url.split_once("//").map_or(url, |(_, rest)| rest);
    let host = rest.split_once('/').map_or(rest, |(host, _)| host);
    if host.len() <= MAX_HOST_BYTES { host } else { "" }
}

/// The `example` of `news.example.co.uk`.
fn site(host: &str) -> &str {
    let is_suffix =
        |label: &&str| matches!(*label, "co" | "com" | "org" | "net" | "ac" | "gov" | "edu");
    host.rsplit('.').skip(1).find(|label| !is_suffix(label)).unwrap_or_default()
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
