//! XML as feeds really have it: with bare `&` and `<`, and with HTML whose tags are not closed.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use memchr::{memchr, memchr_iter, memchr2, memmem};
use oxiri::{Iri, IriRef};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// How many elements may be open inside one field.
const MAX_DEPTH: usize = 1_000;
/// The HTML elements that never have an end tag.
const VOID: [&str; 8] = ["br", "hr", "img", "wbr", "source", "meta", "input", "embed"];

/// The file's text in its declared encoding, unless it `is_decoded`, and whether letters were lost.
pub fn decode(file: &[u8], is_decoded: bool) -> (Cow<'_, str>, bool) {
    let declared = match Reader::from_reader(file.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) if !is_decoded => {
            declaration.encoding().and_then(|label| Encoding::for_label(&label.ok()?))
        }
        _ => None,
    };
    // A file that was UTF-16 has been decoded by its byte order mark.
    declared.map_or(UTF_8, Encoding::output_encoding).decode_without_bom_handling(file)
}

/// Escapes each `<` that opens no tag, as in `a < b`.
pub fn escape_bare_brackets(xml: &str) -> Cow<'_, str> {
    let (bytes, mut escaped, mut copied, mut at) = (xml.as_bytes(), String::new(), 0, 0);
    while let Some(found) = memchr(b'<', &bytes[at..]) {
        at += found + 1;
        let rest = &bytes[at..];
        let skip_to = |end: &[u8]| memmem::find(rest, end).unwrap_or(rest.len());
        match rest {
            [b'!', b'[', ..] => at += skip_to(b"]]>"),
            [b'!', b'-', b'-', ..] => at += skip_to(b"-->"),
            [] | [b'!' | b'?' | b'/', ..] => {}
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]
                if memchr2(b'<', b'>', rest).is_none_or(|next| rest[next] == b'>') => {}
            _ => {
                escaped.extend([&xml[copied..at - 1], "&lt;"]);
                copied = at;
            }
        }
    }
    if copied == 0 { xml.into() } else { (escaped + &xml[copied..]).into() }
}

/// A start tag, with what it inherits. The default is the document itself.
#[derive(Default)]
pub struct Element {
    /// As written, with its prefix.
    pub tag: String,
    pub language: Option<Rc<str>>,
    pub base: Option<Rc<str>>,
    attributes: Vec<(String, String)>,
    namespaces: Option<Rc<Namespaces>>,
    is_empty: bool,
}

/// The prefixes that one element declares, and those declared around it.
struct Namespaces(HashMap<String, String>, Option<Rc<Namespaces>>);

impl Element {
    fn new(start: &BytesStart<'_>, is_empty: bool, parent: &Self) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = start.html_attributes();
        let attributes = attributes.with_checks(false).map_while(Result::ok).map(|attribute| {
            let value = text(&attribute.value);
            (text(attribute.key.0), unescape(&value).map_or(value.clone(), Cow::into_owned))
        });
        let mut element =
            Self { tag: text(start.name().0), attributes: attributes.collect(), ..Self::default() };
        element.is_empty = is_empty;
        let declared = element.attributes.iter().filter_map(|(name, value)| {
            Some((name.strip_prefix("xmlns")?.trim_start_matches(':').to_owned(), value.clone()))
        });
        let (declared, outer) = (HashMap::from_iter(declared), parent.namespaces.clone());
        element.namespaces =
            if declared.is_empty() { outer } else { Some(Rc::new(Namespaces(declared, outer))) };
        element.language = element.attribute("xml:lang").map(Rc::from).or(parent.language.clone());
        let base = element.attribute("xml:base").map(|base| resolve(parent.base.as_deref(), base));
        element.base = base.map(Rc::from).or(parent.base.clone());
        element
    }

    /// Its prefix, which may be empty, and the rest of its name.
    pub fn name(&self) -> (&str, &str) {
        self.tag.split_once(':').unwrap_or(("", &self.tag))
    }

    /// `None` if its prefix was not declared.
    pub fn namespace(&self) -> Option<&str> {
        let mut scopes = std::iter::successors(self.namespaces.as_ref(), |scope| scope.1.as_ref());
        scopes.find_map(|scope| scope.0.get(self.name().0)).map(String::as_str)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim())
    }
}

/// A link as an absolute address, as far as the base allows.
pub fn resolve(base: Option<&str>, link: &str) -> String {
    let base = base.filter(|_| !link.contains("://")).and_then(|base| Iri::parse(base).ok());
    let resolved =
        |base: Iri<_>| base.resolve_unchecked(&IriRef::parse_unchecked(link)).into_inner();
    base.map_or(link.to_owned(), resolved)
}

/// What stands between an element's tags.
#[derive(Default)]
pub struct Content {
    /// The text and the inner tags, as HTML.
    pub html: String,
    /// Only the text outside inner elements.
    pub outer_text: String,
    /// As it stands in the file, if it is XHTML.
    pub source: String,
    pub has_tags: bool,
}

pub struct Xml<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The tags of the elements whose children are being read.
    open: Vec<String>,
    /// An end tag that has closed inner elements, and has yet to close its own.
    closing: Option<String>,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        let config = reader.config_mut();
        config.allow_dangling_amp = true;
        config.allow_unmatched_ends = true;
        config.check_end_names = false;
        Self { text, reader, open: Vec::new(), closing: None }
    }

    /// The first element, if there is one.
    pub fn root(&mut self) -> Option<Element> {
        loop {
            match self.event().ok()? {
                Event::Start(start) => {
                    return Some(Element::new(&start, false, &Element::default()));
                }
                Event::Empty(start) => {
                    return Some(Element::new(&start, true, &Element::default()));
                }
                _ => {}
            }
        }
    }

    /// Gives each child to `visit`, which must read its children or its content.
    pub fn children(
        &mut self,
        parent: &Element,
        mut visit: impl FnMut(&mut Self, Element) -> Result<()>,
    ) -> Result<()> {
        if parent.is_empty {
            return Ok(());
        }
        self.open.push(parent.tag.clone());
        while self.closing.is_none() {
            match self.event()? {
                Event::Start(start) => visit(self, Element::new(&start, false, parent))?,
                Event::Empty(start) => visit(self, Element::new(&start, true, parent))?,
                Event::End(end) => self.close(end.name().0),
                _ => {}
            }
        }
        self.open.pop();
        self.closing.take_if(|tag| *tag == parent.tag);
        Ok(())
    }

    /// An end tag closes the open element of its name, and any inside it. A stray one does nothing.
    fn close(&mut self, tag: &[u8]) {
        self.closing = self.open.iter().find(|it| it.as_bytes().eq_ignore_ascii_case(tag)).cloned();
    }

    /// If `is_xhtml`, the text is escaped. Otherwise it is taken to be HTML already.
    pub fn content(&mut self, element: &Element, is_xhtml: bool) -> Result<Content> {
        let mut content = Content::default();
        let mut inner = Vec::<Vec<u8>>::new();
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let start = self.reader.buffer_position() as usize;
        let mut end = start;
        while !element.is_empty && self.closing.is_none() {
            end = self.reader.buffer_position() as usize;
            let event = self.event()?;
            content.has_tags |= matches!(event, Event::Start(_) | Event::Empty(_));
            let text = match event {
                Event::Text(text) => text.decode()?,
                Event::CData(text) => text.decode()?,
                Event::GeneralRef(entity) => {
                    // An entity of HTML, such as `&eacute;`, is left for the analyser.
                    let entity = format!("&{};", entity.decode()?);
                    unescape(&entity).map_or(entity.clone(), Cow::into_owned).into()
                }
                Event::Start(start) => {
                    let local = name(start.local_name().as_ref());
                    if !VOID.contains(&local.as_str()) {
                        inner.push(start.name().0.to_vec());
                    }
                    ensure!(
                        inner.len() <= MAX_DEPTH,
                        "its elements are nested deeper than the limit of {MAX_DEPTH}, near line {}",
                        self.line()
                    );
                    write!(content.html, "<{local}>")?;
                    continue;
                }
                // In HTML, `<script/>` would open a script and not close it.
                Event::Empty(start) => {
                    write!(content.html, "<{0}></{0}>", name(start.local_name().as_ref()))?;
                    continue;
                }
                Event::End(end) => {
                    let tag = end.name().0;
                    if let Some(depth) = inner.iter().rposition(|open| open == tag) {
                        inner.truncate(depth);
                        write!(content.html, "</{}>", name(end.local_name().as_ref()))?;
                    } else if tag.eq_ignore_ascii_case(element.tag.as_bytes()) {
                        break;
                    } else {
                        self.close(tag);
                    }
                    continue;
                }
                _ => continue,
            };
            content.html += &if is_xhtml { text.replace('<', "&lt;").into() } else { text.clone() };
            if inner.is_empty() {
                content.outer_text += &text;
            }
        }
        content.source = self.text.get(start..end).filter(|_| is_xhtml).unwrap_or_default().into();
        Ok(content)
    }

    fn event(&mut self) -> Result<Event<'a>> {
        match self.reader.read_event() {
            Ok(Event::Eof) => bail!("the feed is cut off at line {}", self.line()),
            Ok(event) => Ok(event),
            Err(error) => {
                Err(anyhow!("the feed is cut off or broken at line {}: {error}", self.line()))
            }
        }
    }

    fn line(&self) -> usize {
        let read = self.text.as_bytes().get(..self.reader.buffer_position() as usize);
        1 + memchr_iter(b'\n', read.unwrap_or(self.text.as_bytes()).trim_ascii_end()).count()
    }
}
