//! HTML fragments and entities, as feeds carry them.

use std::borrow::Cow;
use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use memchr::memchr_iter;

/// The text of an HTML fragment, with entities decoded and a line break between blocks.
///
/// Scripts, styles and navigation are left out. Text that merely holds `<` or `&`, such as `a<b`,
/// `<MSFT>` or `AT&T`, comes back unchanged. The result is text, not safe HTML: escape it before
/// writing it to a page.
///
/// ```
/// use newsclust::text::plain_text;
///
/// assert_eq!(plain_text("<b>Caf&eacute;</b> reopens"), "Café reopens");
/// assert_eq!(plain_text("AT&T <T> gains"), "AT&T <T> gains");
/// ```
pub fn plain_text(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let wrapped = text.trim().strip_prefix("<![CDATA[").and_then(|text| text.strip_suffix("]]>"));
    let text = wrapped.unwrap_or(text);
    // Feeds often escape their HTML once too often, so there is a second round.
    let had_tags = has_tags(text);
    let Some(once) = (if had_tags { Some(html_text(text)) } else { decode_entities(text) }) else {
        return Cow::Borrowed(text);
    };
    if !had_tags && has_tags(&once) {
        return Cow::Owned(html_text(&once));
    }
    Cow::Owned(decode_entities(&once).unwrap_or(once))
}

/// Whether there is something that only HTML has: a comment, an end tag, a quoted attribute, or
/// one of the tags that are written alone.
fn has_tags(text: &str) -> bool {
    const LONGEST_NAME: usize = 32;
    let bytes = text.as_bytes();
    let after_name = |bytes: &'_ [u8]| -> usize {
        let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-:".contains(byte);
        bytes.iter().take(LONGEST_NAME).take_while(in_name).count()
    };
    memchr_iter(b'<', bytes).any(|at| {
        let tag = &bytes[at + 1..];
        let (is_end, tag) = tag.strip_prefix(b"/").map_or((false, tag), |tag| (true, tag));
        let (name, rest) = tag.split_at(after_name(tag));
        if !name.first().is_some_and(u8::is_ascii_alphabetic) {
            return tag.starts_with(b"!--");
        }
        let is_any = |names: &[&str]| names.iter().any(|n| name.eq_ignore_ascii_case(n.as_bytes()));
        match rest {
            [b'>', ..] if is_end => true,
            // A stock's ticker: `Acme <P> gains`.
            [b'>', ..] if name[0].is_ascii_uppercase() && bytes[..at].ends_with(b" ") => false,
            [b'>', ..] => is_any(&["p", "br", "hr", "li", "div", "html", "body"]),
            [b'/', b'>', ..] | [b' ', b'/', b'>', ..] => true,
            [space, rest @ ..] if space.is_ascii_whitespace() => match &rest[after_name(rest)..] {
                [b'=', b'"' | b'\'', ..] => true,
                [b'=', ..] => is_any(&["img", "div", "span", "font"]),
                _ => false,
            },
            _ => false,
        }
    })
}

/// Decodes the entities that end in a semicolon, if there are any. HTML would also read the
/// `&not` of `this&nothing`.
pub(super) fn decode_entities(text: &str) -> Option<String> {
    const LONGEST_ENTITY: usize = 32;
    let (mut decoded, mut copied) = (String::new(), 0);
    for at in memchr_iter(b'&', text.as_bytes()) {
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
        let end = at + 1 + text[at + 1..].bytes().take(LONGEST_ENTITY).take_while(in_name).count();
        if text[end..].starts_with(';') {
            decoded.push_str(&text[copied..at]);
            parse(&text[at..=end], |event| {
                if let CallbackEvent::String { value } = event {
                    // A semicolon left over means that only a prefix of the name was known.
                    let is_known = !matches!(value, [_, .., b';']);
                    let value = str::from_utf8(value).ok().filter(|_| is_known);
                    decoded.push_str(value.unwrap_or(&text[at..=end]));
                }
            });
            copied = end + 1;
        }
    }
    (copied > 0).then(|| decoded + &text[copied..])
}

fn parse(html: &str, mut visit: impl FnMut(CallbackEvent<'_>)) {
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        visit(event);
        None::<Infallible>
    });
    // Otherwise `a<b` in a script would open a tag.
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
}

fn html_text(html: &str) -> String {
    let mut page = Page { text: Vec::with_capacity(html.len()), ..Page::default() };
    parse(html, |event| page.visit(event));
    String::from_utf8_lossy(page.text.trim_ascii()).into_owned()
}

/// The text so far. Depth is a count and not a stack, so nesting costs nothing.
#[derive(Default)]
struct Page {
    text: Vec<u8>,
    /// The latest start tag or, while `hidden_depth` is above zero, the one that hides its content.
    tag: Vec<u8>,
    hidden_depth: usize,
    /// Whether the start tag being read adds to `hidden_depth`.
    is_hiding: bool,
    in_role: bool,
}

impl Page {
    fn visit(&mut self, event: CallbackEvent<'_>) {
        let is_shown = self.hidden_depth == 0;
        match event {
            CallbackEvent::OpenStartTag { name } if is_shown => {
                self.separate(name);
                name.clone_into(&mut self.tag);
                self.is_hiding = is_listed(name, HIDDEN);
            }
            CallbackEvent::OpenStartTag { name } => self.is_hiding = name == self.tag,
            CallbackEvent::AttributeName { name } => {
                // On an element with no end tag, a role would hide all the rest.
                self.in_role =
                    name == b"role" && is_listed(&self.tag, &["div", "ul", "section", "header"]);
            }
            CallbackEvent::AttributeValue { value } if is_shown && self.in_role => {
                self.is_hiding |= value.eq_ignore_ascii_case(b"navigation");
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                self.hidden_depth += usize::from(self.is_hiding && !self_closing);
            }
            CallbackEvent::EndTag { name } if is_shown => self.separate(name),
            CallbackEvent::EndTag { name } if name == self.tag => self.hidden_depth -= 1,
            CallbackEvent::String { value } if is_shown => self.text.extend_from_slice(value),
            _ => {}
        }
    }

    fn separate(&mut self, tag: &[u8]) {
        if !is_listed(tag, INLINE) && self.text.last() != Some(&b'\n') {
            self.text.push(b'\n');
        }
    }
}

/// Elements whose content is not the article's text.
const HIDDEN: &[&str] = &[
    "script", "style", "nav", "noscript", "template", "svg", "iframe", "title", "footer", "aside",
    "button", "select", "menu",
];

/// Elements that may start or end inside a word. Every other one breaks the line.
const INLINE: &[&str] = &[
    "a", "b", "i", "u", "s", "q", "em", "strong", "span", "font", "small", "big", "mark", "abbr",
    "cite", "code", "time", "sub", "sup", "ins", "del", "wbr", "bdi", "nobr",
];

fn is_listed(tag: &[u8], list: &[&str]) -> bool {
    list.iter().any(|name| name.as_bytes() == tag)
}
