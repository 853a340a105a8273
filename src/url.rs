//! What a URL says about the site that it is on, and whether it has been seen before.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Query parameters that say how a reader came, not what they came for. So does any `utm_*`.
#[rustfmt::skip]
const TRACKING: [&str; 20] = [
    "amp", "at_campaign", "at_medium", "cmp", "cmpid", "dclid", "emc", "fbclid", "gclid", "ico",
    "igshid", "ito", "mc_cid", "mc_eid", "msclkid", "ncid", "ocid", "outputtype", "rss", "smid",
];
/// These usually do too, but some sites put an article's number in them.
const OFTEN_TRACKING: [&str; 4] = ["partner", "ref", "source", "src"];
/// Last path segments of pages that list articles.
const LISTINGS: [&str; 9] = ["", "atom", "blog", "feed", "feeds", "home", "latest", "news", "rss"];
/// Names of the page that a server gives for a folder.
const FOLDER_PAGES: [&str; 2] = ["default", "index"];
/// Platforms that give each blog a subdomain. The Public Suffix List has many more.
#[rustfmt::skip]
const BLOGS_BY_SUBDOMAIN: [&str; 24] = [
    "beehiiv.com", "blogger.com", "canalblog.com", "dreamwidth.org", "edublogs.org", "fc2.com",
    "ghost.io", "hashnode.dev", "home.blog", "libsyn.com", "livejournal.com", "medium.com",
    "micro.blog", "over-blog.com", "podbean.com", "posthaven.com", "squarespace.com",
    "substack.com", "svbtle.com", "tistory.com", "tumblr.com", "typepad.com", "weebly.com",
    "wordpress.com",
];
/// Platforms that give each blog the first segment of the path.
#[rustfmt::skip]
const BLOGS_BY_PATH: [&str; 14] = [
    "ameblo.jp", "blog.naver.com", "buttondown.com", "buttondown.email", "dev.to", "medium.com",
    "note.com", "substack.com", "t.me", "tumblr.com", "twitter.com", "world.hey.com", "write.as",
    "x.com",
];
const MAX_HOST_BYTES: usize = 253;

pub(crate) struct Url<'a> {
    /// In lower case and in Unicode, without a port or `www.`.
    pub host: Cow<'a, str>,
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Url<'a> {
    /// `None` if it names no host. The scheme may be left out.
    pub fn parse(url: &'a str) -> Option<Self> {
        // Most sources are plain names, which end here.
        memchr::memchr(b'.', url.as_bytes())?;
        let (url, fragment) = split_at_mark(url, b'#');
        let (url, query) = split_at_mark(url, b'?');
        let mut colons = memchr::memchr_iter(b':', url.as_bytes());
        let url = colons
            .find_map(|at| url[at..].strip_prefix("://"))
            .unwrap_or_else(|| url.trim_start_matches("//"));
        let (authority, path) = split_at_mark(url, b'/');
        let host = &authority[memchr::memrchr(b'@', authority.as_bytes()).map_or(0, |at| at + 1)..];
        let host = split_at_mark(host, b':').0.trim_end_matches('.');
        let host = ["www.", "m.", "amp."].iter().fold(host, |host, prefix| {
            let (start, rest) = host.split_at_checked(prefix.len()).unwrap_or_default();
            if start.eq_ignore_ascii_case(prefix) && rest.contains('.') { rest } else { host }
        });
        is_host(host).then(|| Self { host: in_unicode(lowercase(host)), path, query, fragment })
    }

    /// The part of the host that one owner has, such as `coast.co.uk` or `furrow.substack.com`.
    pub fn domain(&self) -> &str {
        let host = &*self.host;
        let is_address = host.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let domain = psl::domain_str(host).filter(|_| !is_address).unwrap_or(host);
        // Blogger also serves each blog under national domains.
        if !(BLOGS_BY_SUBDOMAIN.contains(&domain) || domain.starts_with("blogspot.")) {
            return domain;
        }
        let subdomains = host[..host.len() - domain.len()].trim_end_matches('.');
        &host[subdomains.rfind('.').map_or(0, |dot| dot + 1)..]
    }

    /// The first label of the [`domain`](Self::domain), which is usually the owner's name.
    pub fn owner(&self) -> &str {
        self.domain().split('.').next().unwrap_or_default()
    }

    /// The blog that the path names, on a platform whose blogs share one host.
    pub fn blog(&self) -> Option<&'a str> {
        let first = self.path.split('/').next().filter(|first| first.len() > 1)?;
        BLOGS_BY_PATH.contains(&&*self.host).then_some(first)
    }

    /// A hash that is the same for every spelling of an article's address. A listing has none.
    pub fn key(&self) -> Option<u64> {
        let is_named = |segment: &str, names: &[&str]| {
            let stem = segment.split('.').next().unwrap_or_default();
            names.iter().any(|name| name.eq_ignore_ascii_case(stem))
        };
        let path = self.path.trim_end_matches('/');
        let (folder, page) = path.rsplit_once('/').unwrap_or(("", path));
        let is_same_as_folder = page == "amp" || is_named(page, &FOLDER_PAGES);
        let path = if is_same_as_folder { folder } else { path };
        let page = path.rsplit('/').next()?;

        let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
        let names_article = has_digit(page) || page.contains('-');
        let parameters = self.query.split('&').filter(|parameter| {
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
            let name = lowercase(name);
            let name = name.trim_start_matches("amp;");
            let is_tracking = name.starts_with("utm_")
                || TRACKING.contains(&name)
                || (OFTEN_TRACKING.contains(&name) && (names_article || !has_digit(value)));
            !(name.is_empty() || is_tracking)
        });
        // Some sites name the page in the fragment.
        let route = Some(self.fragment).filter(|fragment| fragment.starts_with(['/', '!']));
        let hash = |seed, text: &str| {
            xxh3_64_with_seed(&Cow::from(percent_encoding::percent_decode_str(text)), seed)
        };
        // A sum, so that the order of the parameters does not matter.
        let rest = parameters.chain(route).map(|part| hash(0, part)).reduce(u64::wrapping_add);
        let is_listing = rest.is_none() && is_named(page, &LISTINGS);
        (!is_listing).then(|| hash(hash(rest.unwrap_or(0), &self.host), path))
    }
}

fn is_host(text: &str) -> bool {
    // Which bytes are dots is too random to branch on.
    let (mut has_dot, mut is_wrong, mut starts_label) = (false, false, true);
    for byte in text.bytes().take(MAX_HOST_BYTES) {
        is_wrong |= (byte == b' ') | (byte == b'.') & starts_label;
        starts_label = byte == b'.';
        has_dot |= starts_label;
    }
    text.len() <= MAX_HOST_BYTES && has_dot && !is_wrong && !starts_label
}

/// The text before and after the first of an ASCII mark. With no mark, all of it is before.
fn split_at_mark(text: &str, mark: u8) -> (&str, &str) {
    memchr::memchr(mark, text.as_bytes()).map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}

/// Decodes the labels of an international domain name.
fn in_unicode(host: Cow<'_, str>) -> Cow<'_, str> {
    if !host.as_bytes().windows(2).any(|pair| pair == b"--") {
        return host;
    }
    let decode = |label: &str| {
        let decoded = label.strip_prefix("xn--").and_then(|code| punycode::decode(code).ok());
        decoded.filter(|decoded| !decoded.is_empty()).unwrap_or_else(|| label.to_owned())
    };
    Vec::from_iter(host.split('.').map(decode)).join(".").into()
}

pub(crate) fn lowercase(text: &str) -> Cow<'_, str> {
    let is_lower = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_lower { text.into() } else { text.to_lowercase().into() }
}
