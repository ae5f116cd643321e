//! An XML document as a tree of elements, each with its line.

use crate::chart::MAX_DEPTH;
use quick_xml::{
    events::{BytesStart, Event},
    name::{Namespace, ResolveResult},
    NsReader, XmlVersion,
};

const SCXML: &[u8] = b"http://www.w3.org/2005/07/scxml";

/// The root, the states, then `initial`, its transition, and an action.
const MOST_LEVELS: usize = MAX_DEPTH + 4;

#[derive(Debug, Default)]
pub(super) struct Element {
    /// Without its prefix, unless it is of another vocabulary than SCXML.
    pub name: String,
    pub line: usize,
    /// Those with no prefix.
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(known, _)| known == name)?;
        Some(value.trim())
    }

    pub fn refusal(&self, cause: impl std::fmt::Display) -> String {
        format!("line {}: <{}> {cause}", self.line, self.name)
    }

    /// Refuses any attribute but these.
    pub fn allow(&self, known: &[&str]) -> Result<(), String> {
        match self.attributes.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, _)) => {
                Err(self.refusal(format!("has the attribute {name}, which is not supported")))
            }
            None => Ok(()),
        }
    }

    pub fn require(&self, name: &str) -> Result<&str, String> {
        let value = self.get(name).filter(|value| !value.is_empty());
        value.ok_or_else(|| self.refusal(format!("needs the attribute {name}")))
    }
}

/// Counts lines as the reader goes on.
struct Lines<'a> {
    text: &'a [u8],
    counted: usize,
    line: usize,
}

impl Lines<'_> {
    fn at(&mut self, position: u64) -> usize {
        let position = (position as usize).clamp(self.counted, self.text.len());
        self.line +=
            self.text[self.counted..position].iter().filter(|&&byte| byte == b'\n').count();
        self.counted = position;
        self.line
    }
}

/// The root element of `text`.
pub(super) fn read(text: &str) -> Result<Element, String> {
    let mut reader = NsReader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut lines = Lines { text: text.as_bytes(), counted: 0, line: 1 };
    let mut open: Vec<Element> = Vec::new();
    let mut root = None;
    loop {
        let line = lines.at(reader.buffer_position());
        let (space, event) =
            reader.read_resolved_event().map_err(|error| format!("line {line}: {error}"))?;
        match event {
            Event::Start(tag) => {
                let is_scxml = matches!(
                    space,
                    ResolveResult::Unbound | ResolveResult::Bound(Namespace(SCXML))
                );
                let element = element_of(&tag, is_scxml, line)?;
                if root.is_some() {
                    return Err(element.refusal("comes after the end of the document"));
                }
                if open.len() == MOST_LEVELS {
                    return Err(element
                        .refusal(format!("is nested too deep: the limit is {MAX_DEPTH} states")));
                }
                open.push(element);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(closed), Some(parent)) => parent.children.push(closed),
                (closed, _) => root = closed,
            },
            Event::Text(words) if words.iter().all(u8::is_ascii_whitespace) => (),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => {
                // The element itself is more likely what is not supported, as with a script.
                return Err(match open.last() {
                    Some(element) => element.refusal("with text in it is not supported"),
                    None => format!("line {line}: this is not XML"),
                });
            }
            Event::Eof => {
                return match open.last() {
                    Some(element) => Err(element.refusal("is never closed")),
                    None => root.ok_or_else(|| "it has no <scxml> element".to_owned()),
                }
            }
            _ => (),
        }
    }
}

fn element_of(tag: &BytesStart, is_scxml: bool, line: usize) -> Result<Element, String> {
    let name = if is_scxml { tag.local_name().into_inner() } else { tag.name().into_inner() };
    let mut element =
        Element { name: String::from_utf8_lossy(name).into_owned(), line, ..Element::default() };
    if !is_scxml {
        return Err(element.refusal("is not of SCXML's namespace, and is not supported"));
    }
    for attribute in tag.attributes() {
        let attribute =
            attribute.map_err(|error| element.refusal(format!("has a mistake: {error}")))?;
        if attribute.key.prefix().is_some() || attribute.key.as_namespace_binding().is_some() {
            continue;
        }
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| element.refusal(format!("has a mistake: {error}")))?;
        let name = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
        element.attributes.push((name, value.into_owned()));
    }
    Ok(element)
}
