//! One way to walk both XML and JSON, in the file's order and knowing each thing's place.
//!
//! An XML element's attributes and children, and a JSON object's members, are all its *parts*. JSON
//! is parsed one level at a time, so a layer's millions of numbers never become a tree.

use engine::glam::{Vec2, vec2};
use engine::{Color, Error, Result};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

/// The most elements and pieces of text in an XML file.
const MAX_XML_NODES: u32 = 1 << 23;
/// The largest coordinate or size. Past it, an `f32` cannot tell one pixel from the next.
const LARGEST: f32 = (1 << 24) as f32;

/// A parsed file.
pub(crate) enum Document<'a> {
    Xml(roxmltree::Document<'a>),
    /// The whole file, and its root value.
    Json(&'a str, &'a str),
}

impl<'a> Document<'a> {
    /// Tells the two formats apart by content.
    pub fn parse(text: &'a str) -> Result<Self> {
        let start = text.trim_start();
        if start.starts_with('{') {
            Self::parse_json(text)
        } else if start.starts_with('<') {
            // A declaration must come first of all, but an editor may leave a blank line before it.
            Self::parse_xml(text, if start.starts_with("<?") { start } else { text })
        } else {
            let error = Error::new("this is neither XML nor JSON; save it from Tiled or LDtk");
            Err(error.at(text, 1, 1))
        }
    }

    fn parse_json(text: &'a str) -> Result<Self> {
        let root: &RawValue = serde_json::from_str(text).map_err(|why| {
            let message = why.to_string();
            let cause = message.split(" at line").next().unwrap_or_default();
            let error = Error::new(format!("the JSON is damaged: {cause}"));
            error.at(text, why.line(), why.column())
        })?;
        Ok(Self::Json(text, root.get()))
    }

    /// `text` is the part of `file` that is given to the parser.
    fn parse_xml(file: &str, text: &'a str) -> Result<Self> {
        // Old maps name a DTD, which is harmless. Entities could grow without end.
        if let Some(at) = file.find("<!ENTITY") {
            return Err(locate(Error::new("XML entities are not supported"), file, at));
        }
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            nodes_limit: MAX_XML_NODES,
            ..Default::default()
        };
        roxmltree::Document::parse_with_options(text, options).map(Self::Xml).map_err(|why| {
            let (line, column) = match why {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                    (text.lines().count(), 1)
                }
                _ => (why.pos().row as usize, why.pos().col as usize),
            };
            Error::new(format!("the XML is damaged: {why}")).at(text, line, column)
        })
    }

    pub fn root(&self) -> Node<'_> {
        match self {
            Self::Xml(document) => Node::Xml(document.root_element()),
            Self::Json(file, text) => Node::json(file, text),
        }
    }
}

/// An XML element or a JSON value.
#[derive(Clone)]
pub(crate) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json {
        file: &'a str,
        /// Its own part of the file.
        text: &'a str,
        /// Those of an object.
        members: BTreeMap<Cow<'a, str>, &'a RawValue>,
    },
}

impl<'a> Node<'a> {
    fn json(file: &'a str, text: &'a str) -> Self {
        let members = if text.starts_with('{') { serde_json::from_str(text).ok() } else { None };
        Self::Json { file, text, members: members.unwrap_or_default() }
    }

    pub fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(_))
    }

    /// An element's tag, or an object's `type`.
    pub fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => node.tag_name().name().into(),
            Self::Json { .. } => self.text("type").unwrap_or_default(),
        }
    }

    /// An element's text, or a value's JSON.
    pub fn content(&self) -> &'a str {
        match self {
            Self::Xml(node) => node.text().unwrap_or_default(),
            Self::Json { text, .. } => text,
        }
    }

    /// A JSON value as text, without any quotes. There is none for `null`.
    pub fn scalar(&self) -> Option<Cow<'a, str>> {
        scalar(self.content())
    }

    /// An attribute or a member, as text.
    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(name).map(Cow::from),
            Self::Json { members, .. } => scalar(members.get(name)?.get()),
        }
    }

    /// The same, and empty if there is none.
    pub fn string(&self, name: &str) -> String {
        self.text(name).unwrap_or_default().into()
    }

    /// A part that may be missing, but must make sense if it is there.
    pub fn parse<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        // Some exporters write a whole number as `16.0`.
        let number = text.trim().parse().ok().or_else(|| text.strip_suffix(".0")?.parse().ok());
        number.map(Some).ok_or_else(|| self.refuse(name))
    }

    /// A part that must be there.
    pub fn need<T: FromStr>(&self, name: &str) -> Result<T> {
        self.parse(name)?.ok_or_else(|| self.error(format_args!("`{name}` is missing")))
    }

    pub fn float(&self, name: &str, default: f32) -> Result<f32> {
        let number = self.parse(name)?.unwrap_or(default);
        if number.abs() <= LARGEST { Ok(number) } else { Err(self.refuse(name)) }
    }

    pub fn vector(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.float(x, default.x)?, self.float(y, default.y)?))
    }

    /// A member that is an array of so many numbers.
    pub fn floats<const N: usize>(&self, name: &str) -> Result<Option<[f32; N]>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let numbers: Vec<f32> = serde_json::from_str(&text).map_err(|_| self.refuse(name))?;
        let numbers = <[f32; N]>::try_from(numbers).ok();
        let numbers = numbers.filter(|all| all.iter().all(|number| number.abs() <= LARGEST));
        numbers.map(Some).ok_or_else(|| self.refuse(name))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let Some(text) = self.text(name) else { return Ok(default) };
        parse_bool(&text).ok_or_else(|| self.refuse(name))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        let Some(text) = self.text(name).filter(|text| !text.is_empty()) else { return Ok(None) };
        color(&text).map(Some).ok_or_else(|| self.refuse(name))
    }

    /// The first child element or the member of this name.
    pub fn child(&self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(node) => node.children().find(|it| it.has_tag_name(name)).map(Self::Xml),
            Self::Json { file, members, .. } => {
                let text = members.get(name)?.get();
                (text != "null").then(|| Self::json(file, text))
            }
        }
    }

    /// An element's child elements, or an array's items.
    pub fn items(&self) -> Box<dyn Iterator<Item = Self> + 'a> {
        match *self {
            Self::Xml(node) => {
                Box::new(node.children().filter(|it| it.is_element()).map(Self::Xml))
            }
            Self::Json { file, text, .. } => {
                let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
                Box::new(items.into_iter().map(move |item| Self::json(file, item.get())))
            }
        }
    }

    /// The items of the child of this name.
    pub fn list(&self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.child(name).into_iter().flat_map(|child| child.items())
    }

    /// The child elements with this tag, or the items of the member `plural`.
    pub fn all(&self, tag: &'a str, plural: &str) -> Box<dyn Iterator<Item = Self> + 'a> {
        match self {
            Self::Xml(_) => Box::new(self.items().filter(move |item| item.kind() == tag)),
            Self::Json { .. } => Box::new(self.list(plural)),
        }
    }

    /// The names of its parts, in the file's order.
    pub fn names(&self) -> Vec<Cow<'a, str>> {
        match self {
            Self::Xml(node) => {
                let attributes = node.attributes().map(|attribute| attribute.name().into());
                attributes.chain(self.items().map(|item| item.kind())).collect()
            }
            Self::Json { members, .. } => {
                let mut members: Vec<_> = members.iter().collect();
                members.sort_by_key(|member| member.1.get().as_ptr());
                members.into_iter().map(|member| member.0.clone()).collect()
            }
        }
    }

    /// An error that points at it. Finding the line takes a pass over the file.
    pub fn error(&self, message: impl Display) -> Error {
        match self {
            Self::Xml(node) => {
                locate(Error::new(message), node.document().input_text(), node.range().start)
            }
            Self::Json { file, text, .. } => {
                locate(Error::new(message), file, text.as_ptr().addr() - file.as_ptr().addr())
            }
        }
    }

    /// The error for a part whose value makes no sense.
    pub fn refuse(&self, name: &str) -> Error {
        let value = self.text(name).unwrap_or_default();
        let message = format!("`{name}` cannot be `{value:.60}`");
        self.child(name).as_ref().unwrap_or(self).error(message)
    }
}

fn scalar(json: &str) -> Option<Cow<'_, str>> {
    match json {
        "null" => None,
        _ if json.starts_with('"') => serde_json::from_str::<String>(json).ok().map(Cow::from),
        _ => Some(json.into()),
    }
}

pub(crate) fn parse_bool(text: &str) -> Option<bool> {
    match &*text.trim().to_ascii_lowercase() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// `#RRGGBB` or `#AARRGGBB`. The `#` may be missing.
pub(crate) fn color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}

/// Points `error` at the byte `at` of `file`.
fn locate(error: Error, file: &str, at: usize) -> Error {
    let before = &file[..at];
    let column = before[before.rfind('\n').map_or(0, |end| end + 1)..].chars().count();
    error.at(file, before.bytes().filter(|&byte| byte == b'\n').count() + 1, column + 1)
}
