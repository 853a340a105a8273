//! What a URL says about who published an article, and whether it has been seen before.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::SourceId;

/// Query parameters that say how a reader came, not what they came for. So does any `utm_*`.
const TRACKING: [&str; 24] = [
    "amp",
    "at_campaign",
    "at_medium",
    "cmp",
    "cmpid",
    "dclid",
    "emc",
    "fbclid",
    "gclid",
    "ico",
    "igshid",
    "ito",
    "mc_cid",
    "mc_eid",
    "msclkid",
    "ncid",
    "ocid",
    "outputtype",
    "partner",
    "ref",
    "rss",
    "smid",
    "source",
    "src",
];
/// Last path segments of pages that list articles.
const LISTINGS: [&str; 11] =
    ["", "atom", "blog", "default", "feed", "feeds", "home", "index", "latest", "news", "rss"];
/// Labels under which a country registers domains, as in `co.uk`.
const REGISTRIES: [&str; 13] =
    ["ac", "co", "com", "edu", "go", "gob", "gouv", "gov", "govt", "ne", "net", "or", "org"];

pub(crate) struct Url<'a> {
    /// In lower case, without a port or `www.`.
    pub host: Cow<'a, str>,
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Url<'a> {
    /// `None` if it names no host. The scheme may be left out.
    pub fn parse(url: &'a str) -> Option<Self> {
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let url = url.split_once("://").map_or(url.trim_start_matches("//"), |(_, rest)| rest);
        let (authority, path) = url.split_once('/').unwrap_or((url, ""));
        let host = authority.rsplit('@').next()?.split(':').next()?.trim_end_matches('.');
        let host = ["www.", "m.", "amp."].iter().fold(host, |host, prefix| {
            let (start, rest) = host.split_at_checked(prefix.len()).unwrap_or_default();
            if start.eq_ignore_ascii_case(prefix) && rest.contains('.') { rest } else { host }
        });
        is_host(host).then(|| Self { host: lowercase(host), path, query, fragment })
    }

    /// A hash that is the same for every spelling of an article's address. A listing has none.
    pub fn key(&self) -> Option<u64> {
        let hash = |seed, text: &str| xxh3_64_with_seed(text.as_bytes(), seed);
        let path = self.path.trim_end_matches('/');
        let path = path.strip_suffix("/amp").unwrap_or(path);
        let parameters = self.query.split('&').filter(|parameter| {
            let name = lowercase(parameter.split('=').next().unwrap_or_default());
            let name = name.trim_start_matches("amp;");
            !(name.is_empty() || name.starts_with("utm_") || TRACKING.contains(&name))
        });
        // Some sites name the page in the fragment.
        let route = Some(self.fragment).filter(|fragment| fragment.starts_with(['/', '!']));
        // A sum, so that the order of the parameters does not matter.
        let rest = parameters.chain(route).map(|part| hash(0, part)).reduce(u64::wrapping_add);
        let page = path.rsplit('/').next()?.split('.').next()?;
        let is_listing = rest.is_none() && LISTINGS.contains(&&*lowercase(page));
        (!is_listing).then(|| hash(hash(rest.unwrap_or(0), &self.host), path))
    }
}

/// One id for all spellings of a source, and for all hosts under one domain.
pub(crate) fn publisher(source: &str) -> SourceId {
    let source = lowercase(source);
    if !is_host(&source) {
        return SourceId::of(&source);
    }
    let mut labels = source.rsplit('.');
    let (top, second) = (labels.next().unwrap_or_default(), labels.next().unwrap_or_default());
    let is_registry = top.len() == 2 && REGISTRIES.contains(&second);
    let is_address = top.bytes().all(|byte| byte.is_ascii_digit());
    let dot = source.rmatch_indices('.').nth(1 + usize::from(is_registry)).filter(|_| !is_address);
    SourceId::of(&source[dot.map_or(0, |(at, _)| at + 1)..])
}

fn is_host(text: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && !label.contains(' ');
    text.contains('.') && text.split('.').all(is_label)
}

fn lowercase(text: &str) -> Cow<'_, str> {
    let is_lower = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_lower { text.into() } else { text.to_lowercase().into() }
}
